-- One row per post that has an event keyword in a block where that is frequent. It joins the group that has most of them.
with votes as (
    select post, group_id, count(*) as keywords
    from {{ ref('keyword_posts') }}
    join {{ ref('keyword_tree') }} using (keyword_id)
    group by post, group_id
)

select
    post,
    min_by(group_id, place - keywords * 1000000000) as group_id,
    max(keywords) / (max(keywords) + 1) as score
from votes
join {{ ref('ranked_groups') }} using (group_id)
group by post
