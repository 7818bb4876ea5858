-- One row per alert that a watch has raised, with the database's id of the post that its title is from.
select * exclude (post_id) replace (post_id as title_post_id, if(post_id is null, null, title) as title)
from read_parquet($alerts)
left join (select alert_id, post_id from {{ ref('placed_alert_posts') }} where is_title) using (alert_id)
