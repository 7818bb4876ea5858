-- One row per id that watch printed in place of an event's, with the event that it leads to now or last led to, if any.
select reported.event_id as old_id, coalesce(linked.event_id, earlier.id) as id
from (select distinct event_id from {{ stored('reported_events') }} where event_id > $alert_ids_from) as reported
left join {{ stored('alert_events') }} as linked on linked.alert_id = reported.event_id - $alert_ids_from
left join {{ stored('merged_ids') }} as earlier on earlier.old_id = reported.event_id
