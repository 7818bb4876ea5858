{#- A table of `enrich` for the pipeline's posts: its stored rows, and those just found for posts that have none. -#}
{% macro known(table) -%}
select found.*
from {{ stored(table) }} as found
semi join {{ ref('posts') }} as posts on posts.id = found.post_id
{% if any_unenriched %}
union all by name
from {{ ref(table) }}
{% endif %}
{%- endmacro %}
