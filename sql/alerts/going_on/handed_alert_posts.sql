-- One row per alert after $last_id and post that it rests on, with what tells that post in another database.
select alert_id, post_id, fit, post_id = title_post_id as is_title, created_at, text, author
from {{ stored('alert_posts') }}
join (select alert_id, title_post_id from {{ stored('alerts') }}) using (alert_id)
join {{ stored('posts') }} on id = post_id
where alert_id > $last_id
