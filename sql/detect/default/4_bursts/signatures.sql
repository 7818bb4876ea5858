-- One row per burst that some author puts in most of a day's many posts, as a channel does its name: the weight of those posts.
{% set bursts = tuning.bursts %}
with busy as (
    select author, day, count(*) as posts
    from {{ ref('weighted_posts') }}
    where author is not null
    group by author, day
    having count(*) >= {{ bursts.signing_posts }}
),

their_posts as materialized (
    select post, author, weight, posts from {{ ref('weighted_posts') }} join busy using (author, day)
),

signed as (
    select burst, sum(weight) as weight
    from their_posts
    join {{ ref('burst_uses') }} using (post)
    group by burst, author, posts
    having count(*) >= {{ bursts.signature_share }} * posts
)

select burst, sum(weight) as signed_posts
from signed
group by burst
