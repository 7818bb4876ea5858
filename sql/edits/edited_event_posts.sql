-- One row per post of an event that corrections change, as stored.
select members.* replace (new_event_id as event_id)
from {{ stored('event_posts') }} as members
join {{ ref('event_fates') }} using (event_id)
where new_event_id is not null
