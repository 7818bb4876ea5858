-- One row per cluster: its keywords, the strongest first, with overlapping bigrams joined into phrases.
with totals as (
    select cluster, keyword, sum(uses) as uses, sum(uses) * if(any_value(is_word), 0.3, 1) as strength
    from {{ ref('cluster_keywords') }}
    group by cluster, keyword
),

listed as (
    select cluster, list((keyword, uses) order by strength desc, keyword)[:30] as keywords
    from totals
    group by cluster
)

select
    cluster,
    et_phrases(list_transform(keywords, lambda keyword: keyword[1]), list_transform(keywords, lambda keyword: keyword[2])) as keywords
from listed
