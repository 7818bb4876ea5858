-- One row per post that shares a key with one that has changed or gone, so that it must be compared again.
with lost as materialized (
    from {{ stored('duplicate_index') }}
    where hash(post_id) in (select id_hash from {{ ref('post_changes') }} where was_seen)
)

select distinct post_id
from {{ stored('duplicate_index') }}
where key in (select key from lost)
    or opening in (select opening from lost where is_short_cut)
    or is_short_cut and opening in (select opening from lost)
