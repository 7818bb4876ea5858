-- One row per event: the chance that a word of one of its posts is in another. It is near 1 for a pasted text.
with sizes as (
    select cluster, sum(weight * len(words)) / sum(weight) as words from {{ ref('describing_posts') }} group by cluster
)

select cluster, round(sum(share * share) / any_value(words), 6) as sameness
from {{ ref('cluster_words') }}
join sizes using (cluster)
group by cluster
