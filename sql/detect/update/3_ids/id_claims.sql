-- One row per stored event or story: the new one that has most of its posts, and whether it is still the same thing.
-- It is if the new one has a fair part of its posts and has not absorbed it. An event that has lapsed is its own successor.
-- Of several that are the same, the one that brings most posts gives the new one its id.
with moved as (
    select
        unnest([open_events.event_id, open_events.story_id]) as old_id,
        unnest([found.event_id, found.story_id]) as found_id,
        group_id = -old_id as has_lapsed
    from {{ ref('former_members') }}
    join {{ ref('open_events') }} as open_events using (event_id)
    left join (select post, group_id from {{ ref('updated_members') }}) using (post)
    left join {{ ref('found_ids') }} as found using (group_id)
),

claims as (
    select
        old_id,
        found_id,
        count(*) as posts,
        bool_or(has_lapsed)
        or posts >= {{ tuning.update.least_kept_share }} * sum(posts) over (partition by old_id)
        and old_id not in (select event_id from {{ ref('absorbed_events') }}) as is_same
    from moved
    group by old_id, found_id
    qualify found_id is not null
        and row_number() over (partition by old_id order by bool_or(has_lapsed) desc nulls last, posts desc, found_id) = 1
)

select old_id, found_id, is_same and row_number() over (partition by found_id order by is_same desc, posts desc, old_id) = 1 as keeps_id
from claims
