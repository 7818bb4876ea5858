-- One row per seed and cluster that holds a fair part of the seed's posts.
with shared as (
    select seed, cluster, count(*) as posts, sum(weight) as weight
    from {{ ref('seed_posts') }}
    join {{ ref('members') }} using (post)
    group by seed, cluster
)

select cluster, keyword, is_word, block, shared.weight as uses, frequency, expected
from shared
join {{ ref('seeds') }} using (seed)
where posts >= greatest(0.2 * frequency, 2)
