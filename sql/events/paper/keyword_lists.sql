-- One row per cluster: its keywords, the most frequent first. One or two keywords are padded with co-occurring bigrams.
with own as (
    select cluster, list(keyword order by frequency desc, keyword) as keywords
    from {{ ref('keyword_tree') }}
    join {{ ref('event_representatives') }} using (keyword_id)
    group by cluster
),

candidates as (
    select cluster, bigram, sum(frequency) as frequency
    from own
    join {{ ref('keyword_tree') }} using (cluster)
    join {{ ref('co_occurring_bigrams') }} using (keyword_id)
    where len(keywords) <= 2 and not list_contains(keywords, bigram)
    group by cluster, bigram
),

padding as (
    select cluster, list(bigram order by frequency desc, bigram)[:4] as bigrams
    from candidates
    group by cluster
)

select cluster, list_concat(keywords, bigrams) as keywords
from own
left join padding using (cluster)
