-- One row per newly seen post that needs a row in post_sources and has none: a loaded one whose source is not
-- known, or one in place that must keep the suffix of its id.
with unsourced as (
    select id, id in (select id from {{ ref('loaded_posts') }}) as is_loaded
    from {{ ref('post_changes') }} anti join {{ stored('post_sources') }} on post_id = id
    where id is not null
)

select
    id as post_id,
    case when not is_loaded then 0 end as source_id,
    case when contains(id, '-') then nullif(regexp_extract(id, '^(.+)-[0-9a-f]{16}$', 1), '') end as given_id
from unsourced
where is_loaded or given_id is not null
