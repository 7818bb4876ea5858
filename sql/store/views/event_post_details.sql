-- One row per post that belongs to an event, with its event, its story, all of the post's columns and who wrote its text.
{% import 'macros/credit.sql' as credit with context %}
{% from 'macros/withdrawn.sql' import standing with context %}
select event_id, story_id, id as post_id, members.score, posts.* exclude (id), {{ credit.writer() }} as written_by
from {{ stored('event_posts') }} as members
join {{ standing('events') }} using (event_id)
join {{ stored('posts') }} as posts on id = post_id
