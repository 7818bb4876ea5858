-- One row per step of time and event, or value of the column `by`: its posts.
{% import 'macros/groups.sql' as groups with context %}
{% import 'macros/plots.sql' as plots with context %}
select
    {{ groups.value() if by else 'event_id' }} as key,
    cast(floor(epoch(created_at - $start) / $seconds) as integer) as step,
    count(*) as posts
from {{ plots.drawn() }} {{ ', ' ~ groups.fields() if by }}
where created_at between $first and $last
group by key, step
