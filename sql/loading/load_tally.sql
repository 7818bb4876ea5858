-- One row: what a source's records are, and the state of the posts' ids.
{% set is_kept = 'is_post' if include_private else 'is_post and not is_private' %}
select
    count(*) filter ({{ is_kept }}) as posts,
    count(*) - count(*) filter (is_post) - count(reason) as skipped,
    count(reason) as rejected,
    count(*) filter (is_post) - posts as private,
    count(*) filter (deletes is not null {{ 'or replaces[1] <> id' if 'replaces' in types }}) as notices,
    count(*) filter (is_post and id is null) as without_id,
    count(distinct hash(id)) filter (id is not null) < count(id)
        {{ 'or count(distinct hash(uri)) filter (uri is not null) < count(uri)' if 'uri' in types }} as ids_repeat,
    min(created_at) filter ({{ is_kept }}) as first_at,
    max(created_at) filter ({{ is_kept }}) as last_at
from {{ ref('cleaned_posts') }}
