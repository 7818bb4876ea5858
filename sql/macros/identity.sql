{#- What makes records one post. Loading and the view of a source in place share these. -#}

{% set columns = 'created_at, text, author, is_repost, lat, lon, lang, reposts, likes, url, original_author, extra' %}

{#- Made-up ids and suffixes come from this, so it is the same in every engine and version. -#}
{% set digest = "left(md5(concat_ws(chr(31), created_at, author, text)), 16)" %}

{#- Ten times cheaper than the digest, for comparing only. -#}
{% set fingerprint = 'hash(id, created_at, author, text)' %}

{#- The id of a post that has none, or whose own is taken. `nth` counts the rows of a file that are alike. -#}
{% macro made_id(nth) -%}
coalesce(id || '-' || digest, concat('g', digest, '-' || nullif({{ nth }}, 1)))
{%- endmacro %}

{#- Of the copies of one post, the latest version comes first, and then the fullest. No two that differ tie. -#}
{% macro best_first(edits=true) -%}
{{ 'edited_at desc nulls last, ' if edits }}length(text) desc, text asc, (author is null) asc, created_at asc nulls last,
    regexp_matches(author, '^(?:[0-9]+$|did:)') asc nulls last, author asc nulls last,
    {% for column in ['extra::varchar', 'url', 'original_author', 'lat', 'lon', 'lang'] %}{{ column }} asc nulls last, {% endfor %}
    reposts desc nulls last, likes desc nulls last, is_repost desc
{%- endmacro %}

{#- The ids that `records` take back: those of delete notices, and those that an edit lists before its own. -#}
{% macro notices(records, types, source_id=0) -%}
select null::varchar as id, false as is_edit, 0 as source_id where false
{% if 'deletes' in types %}
union select deletes::varchar, false, {{ source_id }} from {{ records }} where deletes is not null
{% endif %}
{% if 'replaces' in types %}
union select unnest(replaces[:coalesce(list_position(replaces, id) - 1, len(replaces))]), true, {{ source_id }}
from {{ records }} where replaces[1] <> id
{% endif %}
{%- endmacro %}
