-- One row per post of a shown event.
select event_id, post_id, created_at
from {{ stored('event_posts') }}
semi join {{ ref('shown_events') }} using (event_id)
join {{ stored('posts') }} on id = post_id
