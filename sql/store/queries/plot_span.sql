-- One row: the first and last time of a plot. A few stray posts from long before or after do not stretch a timeline.
{% import 'macros/plots.sql' as plots with context %}
with spans as (
    select
        min(created_at) as first_at,
        max(created_at) as last_at,
        least(quantile_disc(created_at, 0.005), min(created_at) filter (event_id in cast($listed as integer[]))) as early,
        greatest(quantile_disc(created_at, 0.995), max(created_at) filter (event_id in cast($listed as integer[]))) as late
    from {{ plots.drawn() }}
)

select if(early - first_at > late - early, early, first_at), if(last_at - late > late - early, late, last_at)
from spans
