-- One row per term that bursts and is no signature: its posts in bursts, and how common it is in the era in which it is commonest.
-- Uses were counted, which is quicker than posts. Its bursts show how many posts there are to a use.
with counted as (
    select burst, sum(weight) as posts from {{ ref('burst_uses') }} join {{ ref('weighted_posts') }} using (post) group by burst
)

select
    term_id,
    sum(posts) as burst_posts,
    sum(posts) / sum(weight) * max(total) as total,
    sum(posts) / sum(weight) * max(total / era_posts) as post_share,
    sum(posts) / sum(weight) * max(total / era_words) as word_share
from counted
join {{ ref('term_bursts') }} using (burst)
left join {{ ref('signatures') }} using (burst)
group by term_id
having coalesce(sum(signed_posts), 0) < {{ tuning.bursts.signature_share }} * sum(posts)
