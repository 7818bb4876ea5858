-- One row per doubtful record, with the stored post that it is: by its id and content, its uri or its alias.
{% macro named_by(column, value) -%}
select {{ column }} as {{ value }}, min(post_id) as by_{{ column }}
    from {{ stored('post_sources') }}
    where {{ column }} in (select {{ value }} from {{ ref('doubtful_records') }})
    group by all
{%- endmacro %}
with made as (
    select id as made_id, id as by_made_id
    from {{ ref('posts') }}
    where id in (select made_id from {{ ref('doubtful_records') }} where not is_held)
),

uris as (
    {{ named_by('uri', 'uri') }}
),

aliases as (
    {{ named_by('alias', 'made_id') }}
)

select
    records.*,
    coalesce(case when is_held then id end, by_made_id, by_uri, by_alias) as post_id,
    is_held or by_made_id is not null as is_same
from {{ ref('doubtful_records') }} as records
left join made using (made_id)
left join uris using (uri)
left join aliases using (made_id)
