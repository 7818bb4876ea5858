-- One row per post that fits a group about as well as it fits the chatter of its time or better, with the best such group.
-- A group's posts are expected on a curve with heavy tails (Student's t), which may rise faster than it falls.
with candidates as (
    select post, cluster, sum(evidence) as evidence
    from {{ ref('burst_words') }}
    join {{ ref('word_evidence') }} using (word_key, block)
    group by post, cluster
    having sum(evidence) > 2  -- one weak word is never enough
),

curves as (
    select cluster, posts, middle, greatest(middle - early, 0.05) as rise, greatest(late - middle, 0.05) as fall
    from {{ ref('group_spans') }}
),

timed as (
    select
        post,
        cluster,
        evidence + least(size, 6) * ln(0.7) as word_fit,
        1 + pow((moment - middle) / case when moment < middle then rise else fall end, 2) / 2 as distance,
        curves.posts * 0.735 / (rise + fall) as peak_rate,
        blocks.posts as block_rate
    from candidates
    join {{ ref('post_facts') }} using (post)
    join curves using (cluster)
    join {{ ref('block_weights') }} as blocks using (block)
),

fits as (
    select post, cluster, 1 + word_fit - ln(1 + block_rate * distance * sqrt(distance) / peak_rate) as fit
    from timed
),

-- The fit, in thousandths, and the group share one number, so that one max picks the best and breaks ties.
best as (
    select post, max(cast(floor(fit * 1000) as bigint) * 100000000 + cluster) as choice
    from fits
    where fit > 0
    group by post
),

chosen as (
    select post, cast(choice % 100000000 as integer) as cluster, moment, weight, size, is_repost, floor(choice / 100000000) / 1000 as fit
    from best
    join {{ ref('post_facts') }} using (post)
)

select *
from chosen
where cluster in (select cluster from chosen group by cluster having sum(weight) >= 5.5)
