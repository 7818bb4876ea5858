-- One row per record of a JSON file, in order, with the fields that its format asks for.
{% from 'macros/reading.sql' import json_file %}
select *
from read_json(
    {{ json_file() }}, records = true,
    columns = { {% for name, type in types.items() %}{{ name | literal }}: {{ type | literal }}, {% endfor %} }
)
