-- One row per post whose standing the new ones can change: those that a path of shared openings leads to.
with recursive shared as materialized (
    select post_id, opening
    from {{ stored('duplicate_index') }}
    where opening in (select opening from {{ stored('duplicate_index') }} group by opening having count(*) > 1)
),

reached (opening) as (
    select opening from {{ ref('indexed_posts') }}
    union
    select other.opening
    from reached
    join shared as own using (opening)
    join shared as other using (post_id)
)

select id, created_at, text, is_repost
from {{ stored('posts') }}
where id in (select post_id from shared semi join reached using (opening))
