-- One row per period that has posts, with their mood. A period is the shortest round length that gives about 12 at most.
{% import 'macros/mood.sql' as mood %}
with extent as (
    -- A few early or late posts do not set the scale.
    select epoch(quantile_disc(created_at, 0.98) - quantile_disc(created_at, 0.02)) / 60 as minutes
    from {{ ref('posts') }}
),

period as (
    select to_minutes(coalesce(
        [m for m in [1, 5, 15, 30, 60, 180, 360, 720, 1440, 2880, 10080, 40320] if 11 * m >= minutes][1],
        10080 * ceil(minutes / 11 / 10080)::bigint
    )) as length
    from extent
)

select
    time_bucket(period.length, created_at) as started_at,
    started_at + period.length as ended_at,
    {{ mood.columns('felt') }}
from {{ ref('posts') }}
join {{ ref('known_sentiment') }} as felt on post_id = id
cross join period
group by started_at, period.length
order by started_at
