-- One row per story that has an event that is asked for.
{% import 'macros/event_filter.sql' as filter with context %}
select stories.*
from {{ stored('stories') }} as stories
join (
    select story_id {{ ', sum(strength) as strength' if search }} from {{ filter.wanted() }} group by story_id
) using (story_id)
order by {{ filter.ordering() }}
