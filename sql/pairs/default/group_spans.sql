-- One row per group, numbered from 1: its size, and when its posts were written, in blocks.
with spans as (
    select
        cluster,
        sum(weight) as posts,
        sum(weight * size) as words,
        sum(case when is_repost then weight else 0 end) as reposts,
        quantile_disc(moment, [0.16, 0.5, 0.84]) as moments
    from {{ ref('groups') }}
    group by cluster
)

select
    cast(row_number() over (order by cluster) as integer) as item,
    cluster,
    posts,
    words,
    reposts,
    moments[1] as early,
    moments[2] as middle,
    moments[3] as late
from spans
