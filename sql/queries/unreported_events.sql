-- One row per event that watch has not printed, the earliest first.
select *
from {{ stored('events') }}
anti join {{ stored('reported_events') }} using (event_id)
order by started_at, rank
