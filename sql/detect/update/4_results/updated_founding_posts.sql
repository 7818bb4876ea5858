-- One row per founding post of an event that is still in use, as stored.
from (
    from {{ stored('founding_posts') }} anti join {{ ref('open_events') }} using (event_id)
    union all
    from {{ ref('founders') }}
)
semi join {{ ref('updated_events') }} using (event_id)
