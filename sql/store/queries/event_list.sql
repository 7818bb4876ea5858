-- One row per event that is asked for.
{% import 'macros/event_filter.sql' as filter with context %}
select * {{ 'exclude (strength)' if search }}
from {{ filter.wanted() }}
order by {{ filter.ordering() }}
