-- One row per post that fits a group better than it fits the chatter of its time, with the best such group.
-- A group's posts are expected on a curve with heavy tails, which may rise faster than it falls.
with candidates as (
    select post, cluster, sum(evidence) as evidence
    from {{ ref('burst_words') }}
    join {{ ref('word_evidence') }} using (word_key, block)
    group by post, cluster
    having sum(evidence) > 1
),

curves as (
    select cluster, posts, middle, greatest(middle - early, $time_floor) as rise, greatest(late - middle, $time_floor) as fall
    from {{ ref('group_spans') }}
),

timed as (
    select
        post,
        cluster,
        evidence + least(size, $max_len) * ln(1 - $event_share) as word_fit,
        curves.posts * 0.735 / (rise + fall)
        / pow(1 + pow((moment - middle) / case when moment < middle then rise else fall end, 2) / $tail, ($tail + 1) / 2) as group_rate,
        blocks.posts as block_rate
    from candidates
    join {{ ref('timed_words') }} using (post)
    join curves using (cluster)
    join {{ ref('block_weights') }} as blocks using (block)
),

-- The fit, in thousandths, and the group share one number, so that one max picks the best and breaks ties.
best as (
    select post, max(cast(floor(fit * 1000) as bigint) * 100000000 + cluster) as choice
    from (select post, cluster, word_fit + $time_weight * ln(group_rate / (group_rate + block_rate)) as fit from timed) as fits
    where fit > $accept
    group by post
),

chosen as (
    select post, cast(choice % 100000000 as integer) as cluster, floor(choice / 100000000) / 1000 as fit from best
)

select post, cluster, moment, weight, size, fit
from chosen
join {{ ref('timed_words') }} using (post)
where cluster in (select cluster from chosen join {{ ref('timed_words') }} using (post) group by cluster having count(*) >= $min_posts and sum(weight) >= $min_weight)
