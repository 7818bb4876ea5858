-- One row per stored event or story that lives on: the new one that has most of its posts, if it has a fifth of them.
-- Of several that lead to one, the one that brings most posts gives it its id.
with moved as (
    select
        unnest([open_events.event_id, open_events.story_id]) as old_id,
        unnest([found.event_id, found.story_id]) as found_id
    from {{ stored('event_posts') }}
    join {{ ref('open_events') }} as open_events using (event_id)
    left join {{ ref('member_posts') }} using (post_id)
    left join {{ ref('event_ids') }} as found using (cluster)
),

counted as (
    select old_id, found_id, count(*) as posts, sum(count(*)) over (partition by old_id) as old_posts
    from moved
    group by old_id, found_id
),

claims as (
    select old_id, found_id, posts
    from counted
    where found_id is not null and 5 * posts >= old_posts
    qualify row_number() over (partition by old_id order by posts desc, found_id) = 1
)

select old_id, found_id, first(old_id) over (partition by found_id order by posts desc, old_id) as id
from claims
