-- One row per keyword and block of an event that corrections change, as stored.
select distinct keywords.* replace (new_event_id as event_id)
from {{ stored('event_keywords') }} as keywords
join {{ ref('event_fates') }} using (event_id)
where new_event_id is not null
