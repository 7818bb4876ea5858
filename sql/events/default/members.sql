-- One row per post that is in an event: those that fit it, and with the lowest score those that have a telling word.
with stragglers as (
    select post, first(cluster order by story_uses desc, cluster) as cluster
    from {{ ref('burst_words') }}
    join {{ ref('telling_words') }} using (word_key, block)
    anti join {{ ref('settled_posts') }} as settled using (post)
    group by post
),

gathered as (
    select post, cluster, moment, weight, (fit + 1) / (fit + 6) as score
    from {{ ref('settled_posts') }}
    union all
    select post, cluster, moment, weight, 0.1
    from stragglers
    join {{ ref('post_facts') }} using (post)
)

select post, cluster, weight, score
from gathered
join {{ ref('settled_spans') }} using (cluster)
where moment >= earliest
