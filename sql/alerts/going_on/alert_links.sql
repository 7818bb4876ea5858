-- One row per id that watch printed in place of an event's, with the event that it leads to now.
select reported.event_id as old_id, linked.event_id as id
from (select distinct event_id from {{ stored('reported_events') }}) as reported
join {{ stored('alert_events') }} as linked on linked.alert_id = reported.event_id - $alert_ids_from
