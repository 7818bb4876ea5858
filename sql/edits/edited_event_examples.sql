-- One row per representative post of an event that corrections change, as stored. Merged events take turns.
select new_event_id as event_id, turn as example, post_id
from (
    select *, row_number() over (partition by new_event_id order by example, event_id != new_event_id, event_id) as turn
    from {{ stored('event_examples') }}
    join {{ ref('event_fates') }} using (event_id)
)
where new_event_id is not null and turn <= 5
