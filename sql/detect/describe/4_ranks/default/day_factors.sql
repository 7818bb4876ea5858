-- One row per day: what evens out the collector's volume. It is the day of a typical post against the typical day of the
-- week around it, so a day that is busy because of its news keeps its weight.
{% from 'macros/surprise.sql' import exact %}
{% set ranks = tuning.ranks %}
with days as (
    select day, post_count as posts from {{ ref('day_checksums') }}
),

compared as (
    select
        day,
        sum(posts * posts) over () / sum(posts) over () / median(posts) over (
            order by day range between {{ ranks.volume_days }} preceding and {{ ranks.volume_days }} following
        ) as ratio
    from days
)

select day, {{ exact('least(greatest(ratio, 1 / %s), %s)' % (ranks.highest_day_factor, ranks.highest_day_factor)) }} as day_factor
from compared
