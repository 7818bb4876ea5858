-- One row per post that is in an event, once the groups have settled.
select post, cluster, moment, weight, fit
from {{ ref('groups') }}
