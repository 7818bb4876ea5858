-- One row per event on the page, with the lengths of the steps that its curve and its mood are drawn in.
{% import 'macros/report.sql' as report %}
select
    *,
    epoch(ended_at - started_at) as seconds,
    -- Some sources give times to the minute, which shorter steps would draw as a comb.
    greatest({{ report.step_for('seconds', 'least(greatest(posts / 2, 12), 60)') }}, if(seconds >= 180, 60, 1)) as curve_step,
    greatest({{ report.step_for('seconds', 16) }}, curve_step) as mood_step,
    {{ report.grain_for('seconds') }} as grain
from {{ stored('events') }}
where not is_withdrawn
order by rank
limit $most_events
