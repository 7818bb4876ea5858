-- One row per post of a reported event that is not yet among the reported posts.
select post_id
from {{ stored('event_posts') }}
semi join {{ stored('reported_events') }} using (event_id)
anti join {{ stored('reported_posts') }} using (post_id)
