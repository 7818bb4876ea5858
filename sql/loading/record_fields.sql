-- One row per row of a table or a sheet, with the fields that its mapping reads, and the other cells in extra.
select
    {% for field in fields %}
    {% set place = places[loop.index0] %}
    {% if place is none %}null::{{ field.type }}
    {%- elif field.shape %}try(from_json(cell_{{ place }}::json, {{ field.structure | literal }}))
    {%- else %}cell_{{ place }}{% endif %} as field_{{ loop.index0 }},
    {% endfor %}
    {% if extra %}
    json_object({% for name, place in extra.items() %}{{ name | literal }}, cell_{{ place }}{{ ', ' if not loop.last }}{% endfor %}) as extra,
    {% else %}
    null::json as extra,
    {% endif %}
    line,
    problem
from {{ cell_rows }}
