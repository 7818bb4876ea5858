-- One row per alert that a watch has raised and post that it rests on, with the id that the database gave the post.
{# Where files reuse ids, that may not be the id which it had among the watch's recent posts. #}
select alert_id, posts.id as post_id, fit, is_title
from read_parquet($alert_posts) as raised
join {{ stored('posts') }} as posts on posts.created_at = raised.created_at and posts.text = raised.text
qualify row_number() over (
    partition by alert_id, raised.post_id
    order by posts.id = raised.post_id desc, posts.author is not distinct from raised.author desc, posts.id
) = 1
