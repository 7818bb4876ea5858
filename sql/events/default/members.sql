-- One row per post that is in an event, once the groups have settled.
select post, cluster, weight, (fit + 1) / (fit + 6) as score
from {{ ref('groups') }}
