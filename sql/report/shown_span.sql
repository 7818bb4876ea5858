-- One row: the time that the page's charts cover. A few posts with stray times, far from the rest, do not set the scale.
{% import 'macros/report.sql' as report %}
with bulk as (
    select quantile_disc(created_at, [0.005, 0.995]) as ends, ends[2] - ends[1] as length
    from {{ stored('posts') }}
),

times as (
    select created_at as time
    from {{ stored('posts') }}, bulk
    where created_at between ends[1] - length and ends[2] + length
    union all
    select peak_at from {{ ref('shown_events') }}
)

select
    min(time) as first_at,
    max(time) as last_at,
    epoch(last_at - first_at) as seconds,
    greatest({{ report.step_for('seconds', 100000) }}, {{ report.grain_for('seconds') }}) as step
from times
