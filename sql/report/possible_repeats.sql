-- One row per post of an event that shares a run of 30 characters with one of its examples, from the example's start or middle.
with runs as (
    select event_id, unnest([left(text, 30), substr(text, length(text) // 4 + 1, 30), substr(text, length(text) // 2 + 1, 30)]) as run
    from (select event_id, lower(text) as text from {{ ref('shown_examples') }} join {{ ref('shown_posts') }} on id = post_id)
),

members as (
    select event_id, lower(text) as lowered, posts.*
    from {{ ref('shown_members') }}
    join {{ ref('shown_posts') }} as posts on id = post_id
)

select members.* exclude (event_id, lowered)
from members
semi join runs on runs.event_id = members.event_id and contains(lowered, run)
