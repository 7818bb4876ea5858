-- One row per stored post that has not been compared yet.
select id, created_at, text, is_repost
from {{ stored('posts') }}
anti join {{ stored('duplicate_index') }} on post_id = id
