-- One row per record that its file had before, and that is stored exactly as it stands. Nothing is to be done for it.
{% import 'macros/identity.sql' as identity %}
select record, source_id, id as post_id, created_at
from {{ inline('wanted_records') }}
where hash(id, {{ identity.columns }}) in (select hash(id, {{ identity.columns }}) from {{ ref('loaded_posts') }})
    and hash(id, source_id, uri, edited_at) in (
        select hash(post_id, source_id, uri, edited_at) from {{ stored('post_sources') }} where is_former is null
    )
