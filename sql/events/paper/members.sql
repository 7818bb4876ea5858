-- One row per post that has an event keyword in a block where that is frequent. It joins the cluster that has most of them.
with votes as (
    select post, cluster, count(*) as keywords
    from {{ ref('keyword_posts') }}
    join {{ ref('keyword_tree') }} using (keyword_id)
    group by post, cluster
)

select
    post,
    min_by(cluster, place - keywords * 1000000000) as cluster,
    max(keywords) / (max(keywords) + 1) as score
from votes
join {{ ref('clusters') }} using (cluster)
group by post
