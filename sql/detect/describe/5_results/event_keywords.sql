-- One row per keyword of an event and block in which it counts for the event, as stored.
{% import 'macros/blocks.sql' as blocks with context %}
select distinct event_id, keyword, {{ blocks.start_of('block') }} as block_start
from {{ ref('group_keywords') }}
join {{ ref('kept_ids' if is_update else 'found_ids') }} using (group_id)
order by event_id, keyword, block_start
