-- One row per post that has a seed: the first groups, in which each post follows its strongest seed.
with followers as (
    select post, min(seed) as group_id
    from {{ ref('burst_pairs') }}
    join {{ ref('seeds') }} using (left_burst, right_burst)
    group by post
)

select post, group_id, hour, weight, size
from followers
join {{ ref('weighted_posts') }} using (post)
qualify sum(weight) over (partition by group_id) >= {{ tuning.seeds.smallest_group }}
