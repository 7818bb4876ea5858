-- One row per post of a cluster's sample: up to 60 differently worded posts, by lot, with a bias to those that fit well.
with wordings as (
    select cluster, min_by(post, lot) as post, min(lot) as lot, max(score) as score, count(*) as copies
    from {{ ref('member_posts') }}
    group by cluster, wording
),

drawn as (
    select cluster, unnest(min_by((post, copies), ((lot % 1000003 + 1) / (score * sqrt(copies)), lot), 60)) as chosen
    from wordings
    group by cluster
)

select cluster, post, post_id, sqrt(chosen[2]) as weight, list_distinct(words) as words
from drawn
join {{ ref('post_words') }} on post = chosen[1]
