-- One row per post that has a time: a copy of what is cut into words, in a work table that all threads can share.
-- The stored posts come in row groups of 122,880, and one thread reads one of those.
select id, created_at, is_repost, author, text
from {{ ref('posts') }}
where created_at is not null
