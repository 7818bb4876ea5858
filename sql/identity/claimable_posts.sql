-- One row per loaded post that a record may be although their ids or times differ: a post of a file that is
-- read again, which may have been renumbered, or one whose source is not known, as after an upgrade.
select id, source_id, created_at, author, hash(text) as words, hash(created_at, text) as saying, prefix(text, '[') as is_list
from {{ ref('loaded_posts') }}
join (
    select post_id as id, min(source_id) as source_id
    from {{ stored('post_sources') }}
    {% if any_reread %}
    anti join {{ ref('familiar_records') }} using (post_id)
    {% endif %}
    where source_id is null or (uri is null and source_id in (select unnest($reread_ids::integer[])))
    group by post_id
) using (id)
