-- One row per torn alert and post that it still has.
select alert_id as alert, post_id, fit, posts.* exclude (id)
from {{ stored('alert_posts') }}
semi join {{ ref('torn_alerts') }} using (alert_id)
join {{ stored('posts') }} as posts on id = post_id
