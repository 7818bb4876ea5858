-- One row per post that is heard in this round, numbered in order of time. A post with no author is its own voice.
with numbered as (
    select id, ($first - 1 + row_number() over (order by created_at, id))::integer as post
    from {{ ref('posts') }}
    where created_at is not null
)

select id, post, created_at, hash(coalesce(nullif(lower(original_author), ''), nullif(lower(author), ''), id)) as voice, text
from {{ ref('posts') }}
join numbered using (id)
