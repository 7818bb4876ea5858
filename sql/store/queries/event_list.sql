-- One row per event that is asked for.
{% import 'macros/event_filter.sql' as filter with context %}
select *
from {{ stored('events') }}
where {{ filter.wanted() }}
order by {{ filter.ordering() }}
