-- One row per story that has an event that is asked for.
{% import 'macros/event_filter.sql' as filter with context %}
select *
from {{ stored('stories') }}
where story_id in (select story_id from {{ stored('events') }} where {{ filter.wanted() }})
order by {{ filter.ordering() }}
