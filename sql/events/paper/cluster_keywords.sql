-- One row per keyword of a cluster and block in which it is frequent.
select cluster, keyword, block, lists.frequency as uses, lists.frequency, expected
from {{ ref('keyword_tree') }}
join {{ ref('event_representatives') }} as representatives using (keyword_id)
join {{ ref('increase_lists') }} as lists using (keyword)
