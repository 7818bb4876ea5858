-- One row per post that is in an event after the update. An open event with no heir, or with one that is about something else,
-- has lapsed. Its id has been shown, so it stays as a group with a negative number, and keeps the posts that are still its own.
-- The window sees only a part of a settled post's day, so it cannot show that such a post has left its event.
with absorbed as (
    select event_id, unnest(posts) as post from {{ ref('absorbed_events') }}
),

lapsed as (
    select post, -event_id as group_id, score, found_id
    from {{ ref('former_members') }}
    where heir is null and found_id is null
        or event_id in (select event_id from {{ ref('absorbed_events') }})
        and (found_id is null or found_id = heir and (event_id, post) in (select (event_id, post) from absorbed))
    -- A few posts are worth keeping only if the id could lead nowhere else, and they are not what deletions have left.
    qualify count(*) over (partition by event_id) >= $min_frequency
        or event_id not in (
            select event_id from {{ ref('former_members') }} where found_id is not null union from {{ ref('damaged_events') }}
        )
),

kept as materialized (
    select post, group_id, score from lapsed
    union all
    select post, heir, score
    from {{ ref('former_members') }}
    anti join {{ ref('absorbed_events') }} using (event_id)
    where is_settled and found_id is null and heir is not null
)

from kept
union all
from {{ ref('open_members') }} anti join kept using (post)
