-- One row per event and slot of time in which it has posts, as stored.
select event_id, make_timestamp(cast(slot * $slot_seconds * 1000000 as bigint)) as slot_start, posts
from {{ ref('event_slots') }}
join {{ ref('kept_ids' if is_update else 'found_ids') }} using (group_id)
order by event_id, slot
