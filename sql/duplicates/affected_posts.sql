-- One row per post whose standing the new ones can change: those that a path of shared keys leads to.
{% from 'macros/duplicates.sql' import shared_keys %}
with recursive shared as materialized (
    {{ shared_keys(stored('duplicate_index')) }}
),

reached (key) as (
    select key from shared semi join {{ ref('duplicate_index') }} using (post_id)
    union
    select other.key
    from reached
    join shared as own using (key)
    join shared as other using (post_id)
)

select id, created_at, text, is_repost
from {{ stored('posts') }}
where id in (select post_id from shared semi join reached using (key))
