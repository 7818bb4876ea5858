-- One row per open event and post that it had when its id was first shown. These say what the id stands for.
select event_id, post_id from {{ stored('founding_posts') }} semi join {{ ref('open_events') }} using (event_id)
union all
select event_id, post_id
from {{ stored('event_posts') }}
semi join {{ ref('open_events') }} using (event_id)
anti join {{ stored('founding_posts') }} using (event_id)
