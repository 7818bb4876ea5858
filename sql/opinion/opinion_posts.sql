-- One row per post of those events.
with members as (
    select post_id
    from {{ stored('event_posts') }}
    semi join {{ ref('opinion_events') }} using (event_id)
)

select posts.*
from {{ stored('posts') }} as posts
semi join members on post_id = id
