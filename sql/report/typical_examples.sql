-- One row per post among the most typical of a shown event.
select event_id, example, post_id
from {{ stored('event_examples') }}
semi join {{ ref('shown_events') }} using (event_id)
where example <= 4
