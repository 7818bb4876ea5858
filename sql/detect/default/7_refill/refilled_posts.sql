-- One row per post that fits a group about as well as it fits the chatter of its time or better, with the best such group.
-- A group's posts are expected on a curve with heavy tails (Cauchy's), which may rise faster than it falls.
{% set refill = tuning.refill %}
{% set least_spread %}greatest({{ refill.least_spread_hours }} * $pace, $grain_hours / 2){% endset %}
with candidates as (
    select post, group_id, sum(evidence) as evidence
    from {{ ref('burst_uses') }}
    join {{ ref('term_evidence', round) }} using (burst)
    group by post, group_id
    having sum(evidence) > {{ refill.least_evidence }}
),

curves as (
    select group_id, posts, middle, greatest(middle - early, {{ least_spread }}) as rise, greatest(late - middle, {{ least_spread }}) as fall
    from {{ ref('merged_spans', round) }}
),

timed as (
    select
        post,
        group_id,
        evidence + least(size, {{ refill.telling_words }}) * ln({{ 1 - refill.topic_share }}e0) as word_fit,
        1 + pow((hour - middle) / case when hour < middle then rise else fall end, 2) / 2 as distance,
        curves.posts / (rise + fall) * {{ refill.peak_height }} as peak_rate,
        days.posts / $hours_in_day as chatter_rate
    from candidates
    join {{ ref('weighted_posts') }} using (post)
    join curves using (group_id)
    join {{ ref('days') }} as days using (day)
),

fits as (
    select post, group_id, {{ refill.benefit_of_doubt }} + word_fit - ln(1 + chatter_rate * distance / peak_rate) as fit
    from timed
),

-- The fit, in thousandths, and the group share one number, so that one max picks the best and breaks ties.
best as (
    select post, max(cast(floor(fit * 1000) as bigint) * 100000000 + group_id) as choice
    from fits
    where fit > 0
    group by post
),

chosen as materialized (
    select post, cast(choice % 100000000 as integer) as group_id, hour, weight, size, floor(choice / 100000000) / 1000 as fit
    from best
    join {{ ref('weighted_posts') }} using (post)
)

select *
from chosen
where group_id in (select group_id from chosen group by group_id having sum(weight) >= $min_frequency)
