-- One row per post that has a text.
select id as post_id, text_id, created_at::date as day_posted
from {{ ref('posts') }}
join {{ ref('entity_texts') }} using (text)
