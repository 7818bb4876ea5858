-- One row per record of a JSON file, or per post inside it if it only wraps posts, with its number.
{% from 'macros/reading.sql' import number_in %}
with level_0 as (
    select
        {{ 0 if streamed else number_in(ref('json_rows')) }} as line,
        case when {% for name in telling %}{{ name | quoted }} is null and {% endfor %}true
            then {{ no_fields | literal }}
        end as problem,
        struct_pack({{ types | map('quoted') | join(', ') }}) as cells
    from {{ inline('json_rows') if streamed else ref('json_rows') }}
)
{%- for key in envelope %},

level_{{ loop.index }} as (
    select * replace ({{ 'unnest(if(len(cells) > 0, cells, [null]))' if key is none else 'cells.' ~ key | quoted }} as cells)
    from level_{{ loop.index0 }}
)
{%- endfor %}


select
    {% for value in fields %}
    {{ value }} as field_{{ loop.index0 }},
    {% endfor %}
    {% if extra %}
    json_object({% for name, value in extra.items() %}{{ name | literal }}, {{ value }}{{ ', ' if not loop.last }}{% endfor %}) as extra,
    {% else %}
    null::json as extra,
    {% endif %}
    line,
    problem
from level_{{ envelope | length }}
