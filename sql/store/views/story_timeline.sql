-- One row per story and slot of time in which it has posts. A slot is a twelfth of a block.
{% from 'macros/withdrawn.sql' import standing with context %}
select story_id, slot_start, cast(sum(timeline.posts) as integer) as posts
from {{ stored('event_timeline') }} as timeline
join {{ standing('events') }} using (event_id)
group by story_id, slot_start
