-- One row per post that `dedupe` has not seen.
select id, created_at, text, is_repost
from {{ ref('posts') }}
anti join {{ stored('duplicate_index') }} on post_id = id
