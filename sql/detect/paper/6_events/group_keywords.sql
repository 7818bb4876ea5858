-- One row per keyword of a group and block in which it is frequent.
select group_id, keyword, block, lists.frequency, expected
from {{ ref('keyword_tree') }}
join {{ ref('event_representatives') }} as representatives using (keyword_id)
join {{ ref('increase_lists') }} as lists using (keyword)
