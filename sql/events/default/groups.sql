-- One row per post that has a seed: the first grouping, in which each post follows its strongest seed.
with votes as (
    select post, min(seed) as cluster from {{ ref('seed_posts') }} group by post
)

select post, cluster, moment, weight, size, is_repost
from votes
join {{ ref('post_facts') }} using (post)
where cluster in (select cluster from votes group by cluster having count(*) >= 3)
