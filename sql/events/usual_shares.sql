-- One row per cluster: the share of its keywords' uses that their usual rates would have given.
select cluster, round(least(sum(uses * expected / frequency) / sum(uses), 1), 6) as usual_share
from {{ ref('cluster_keywords') }}
group by cluster
