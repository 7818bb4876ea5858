-- One row per post that shares an opening with another, beside the first post that has its cleaned text.
with shared as (
    select post_id
    from {{ ref('duplicate_index') }}
    qualify count(*) over (partition by opening) > 1
)

select *, first_value(post_id) over (partition by clean order by is_cut, is_repost, created_at, post_id) as text_id
from {{ ref('comparable_posts') }}
semi join shared using (post_id)
