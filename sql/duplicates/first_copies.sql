-- One row per post that is no verbatim copy. As a work table, it lets all threads share the cleaning.
select id, created_at, is_repost, text
from {{ ref('posts') }}
anti join {{ ref('verbatim_copies') }} on post_id = id
