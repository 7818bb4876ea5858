-- One row per cluster and word that its posts share: the share of posts that have it, and how much it tells.
with words as (
    select cluster, unnest(words) as word, weight / sum(weight) over (partition by cluster) as share
    from {{ ref('describing_posts') }}
),

shared as (
    select cluster, word, round(sum(share), 6) as share
    from words
    group by cluster, word
    having count(*) > 1 or sum(share) > 0.2
)

select cluster, word, share, share * coalesce(idf, 12) as weight
from shared
left join {{ ref('word_weights') }} using (word)
