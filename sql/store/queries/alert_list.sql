-- One row per alert after $last_id, in order. Live, an alert whose event is not known yet has an id that will lead to it.
select
    * {% if alert_ids_from %}replace (coalesce(event_id, $alert_ids_from + coalesce(follows, alert_id))::integer as event_id){% endif %},
    raised_at as peak_at,
    raised_at as ended_at
from {{ stored('alert_details') }}
where alert_id > $last_id
order by raised_at, alert_id
