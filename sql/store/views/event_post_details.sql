-- One row per post that belongs to an event, with its event, its story and all of the post's columns.
select event_id, story_id, id as post_id, members.score, posts.* exclude (id)
from {{ stored('event_posts') }} as members
join {{ stored('events') }} using (event_id)
join {{ stored('posts') }} as posts on id = post_id
