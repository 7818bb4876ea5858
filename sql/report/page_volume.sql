-- One row per step of the timeline that has posts, and how many.
{% import 'macros/report.sql' as report %}
with slots as (
    -- Zones differ by whole quarters of an hour, so only the slots' times need converting.
    select time_bucket(to_seconds(gcd(step, 900)), created_at) as start, step, count(*) as posts
    from {{ stored('posts') }}, {{ ref('shown_span') }}
    where created_at between first_at and last_at
    group by all
)

select {{ report.step_of(report.clock('start', zone), 'step') }} as "at", cast(sum(posts) as bigint) as posts
from slots
group by all
order by all
