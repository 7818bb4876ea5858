-- One row per record of a JSON file, or per post inside it if it only wraps posts, with its number.
{% from 'macros/reading.sql' import number_in %}
select
    {% if streamed %}
    0 as line,
    {% else %}
    {{ number_in(ref('json_rows')) }} as line,
    {% endif %}
    case when {% for name in types %}{{ name | quoted }} is null and {% endfor %}true
        then {{ no_fields | literal }}
    end as problem,
    {% if listed %}
    unnest(case when len({{ envelope | quoted }}) > 0 then {{ envelope | quoted }} else [null] end) as cells
    {% elif envelope %}
    {{ envelope | quoted }} as cells
    {% else %}
    struct_pack({{ types | map('quoted') | join(', ') }}) as cells
    {% endif %}
from {{ inline('json_rows') if streamed else ref('json_rows') }}
