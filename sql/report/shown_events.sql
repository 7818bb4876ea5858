-- One row per event on the page, with the lengths of the steps that its curve and its mood are drawn in.
{% import 'macros/report.sql' as report %}
select
    *,
    {{ report.step_for('started_at', 'ended_at', 'least(greatest(posts / 2, 12), 60)') }} as curve_step,
    greatest({{ report.step_for('started_at', 'ended_at', 16) }}, curve_step) as mood_step
from {{ stored('events') }}
order by rank
limit $most_events
