-- One row per post and pair of its most salient bursts.
with leading_bursts as materialized (
    select post, burst
    from {{ ref('burst_uses') }}
    where burst in (select burst from {{ ref('term_bursts') }} where weight >= {{ tuning.seeds.fewest_posts }})
    qualify row_number() over (partition by post order by burst) <= {{ tuning.seeds.bursts_per_post }}
)

select a.post, a.burst as left_burst, b.burst as right_burst, weight
from leading_bursts as a
join leading_bursts as b on b.post = a.post and a.burst < b.burst
join {{ ref('weighted_posts') }} as facts on facts.post = a.post
