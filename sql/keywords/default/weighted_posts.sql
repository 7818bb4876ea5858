-- One row per post: its words, and how much it counts.
select post, created_at, block, is_repost, words, size, coalesce(weight, 1) as weight
from {{ ref('post_words') }}
left join {{ ref('repeat_weights') }} using (post)
