-- One row per event, in the order in which its story unfolded, with its first post.
{% import 'macros/credit.sql' as credit with context %}
{% from 'macros/withdrawn.sql' import standing with context %}
select
    story_id,
    row_number() over (partition by story_id order by started_at, rank) as step,
    event_id,
    started_at,
    is_under_way,
    short_title,
    title,
    events.posts,
    first_post_id as post_id,
    {{ credit.quote() }}
from {{ standing('events') }} as events
left join (from {{ stored('posts') }} semi join {{ stored('events') }} on id = first_post_id) on id = first_post_id
