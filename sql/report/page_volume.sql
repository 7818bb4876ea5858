-- One row: the steps of the timeline that have posts, each as its gap from the one before, and their posts.
{% import 'macros/report.sql' as report %}
with slots as (
    -- Zones differ by whole quarters of an hour, so only the slots' times need converting.
    select time_bucket(to_seconds(gcd(step, 900)), created_at) as start, step, count(*) as posts
    from {{ stored('posts') }}, {{ ref('shown_span') }}
    where created_at between first_at and last_at
    group by all
),

steps as (
    select
        cast(floor({{ report.clock('start', zone) }} / step) as bigint) as number,
        number - lag(number, 1, 0) over (order by number) as gap,
        cast(sum(posts) as bigint) as posts
    from slots
    group by number
)

select list(gap order by number) as gaps, list(posts order by number) as posts from steps
