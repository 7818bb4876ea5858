-- One row per event keyword and post that has it, in a block in which it is frequent.
select distinct keyword_id, post
from {{ ref('keyword_uses') }}
join {{ ref('event_representatives') }} using (keyword_key)
