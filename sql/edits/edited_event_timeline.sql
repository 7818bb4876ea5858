-- One row per slot of time of an event that corrections change, as stored.
select new_event_id as event_id, slot_start, sum(posts) as posts
from {{ stored('event_timeline') }}
join {{ ref('event_fates') }} using (event_id)
where new_event_id is not null
group by new_event_id, slot_start
