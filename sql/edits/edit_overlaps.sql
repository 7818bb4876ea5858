-- One row per correction, side of it and event near its posts: how many of them the event has, and how large it is.
-- `known_size` leaves out what has been loaded since, so that an event which has only grown is still recognised.
with shared as (
    select edit_id, is_into, event_id, count(*) as shared, sum(count(*)) over (partition by edit_id, is_into) as listed
    from {{ stored('edit_posts') }}
    left join {{ stored('event_posts') }} using (post_id)
    group by edit_id, is_into, event_id
),

near as (
    select event_id, posts
    from {{ stored('events') }}
    where story_id in (select story_id from {{ stored('events') }} semi join shared using (event_id))
),

collection as (
    select edit_id, known_until, least(1, known_posts / count(*)) as known_share
    from {{ stored('edits') }}
    join {{ ref('posts') }} on created_at <= known_until
    group by edit_id, known_until, known_posts
),

sizes as (
    select edit_id, event_id, near.posts as size, count(*) filter (created_at <= known_until) * known_share as known_size
    from near
    join {{ stored('event_posts') }} using (event_id)
    join {{ ref('posts') }} on id = post_id
    cross join collection
    group by edit_id, event_id, near.posts, known_share
)

select edit_id, is_into, event_id, coalesce(shared, 0) as shared, listed, size, known_size
from (select distinct edit_id, is_into, listed from shared)
join sizes using (edit_id)
left join (select * exclude (listed) from shared) using (edit_id, is_into, event_id)
