-- One row per story that has an event that is asked for.
{% import 'macros/event_filter.sql' as filter with context %}
select stories.*, first_post_id, is_under_way
from {{ stored('stories') }} as stories
join (
    select story_id {{ ', sum(strength) as strength' if search }} from {{ filter.wanted() }} group by story_id
) using (story_id)
join (
    select story_id, first(first_post_id order by started_at, rank) as first_post_id, min_by(is_under_way, rank) as is_under_way
    from {{ stored('events') }}
    group by story_id
) using (story_id)
order by {{ filter.ordering() }}
