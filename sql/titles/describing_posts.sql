-- One row per post of a cluster's sample: up to 40 differently worded posts, or 120 of a large cluster.
-- They are drawn by lot, with a bias to those that fit well.
with wordings as (
    select cluster, min_by(post, lot) as post, min(lot) as lot, max(score) as score, count(*) as copies
    from {{ ref('member_posts') }}
    group by cluster, wording
),

drawn as (
    select cluster, post, lot, copies
    from wordings
    qualify row_number() over (partition by cluster order by (lot % 1000003 + 1) / (score * sqrt(copies)), lot)
        <= case when count(*) over (partition by cluster) > 200 then 120 else 40 end
)

select cluster, post, post_id, lot, sqrt(copies) as weight, list_distinct(words) as words
from drawn
join {{ ref('post_words') }} using (post)
