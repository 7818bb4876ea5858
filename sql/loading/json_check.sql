-- One row: how many records a JSON file has. It fails if one of them is broken.
{% from 'macros/reading.sql' import json_file %}
select count(json)
from read_json_objects({{ json_file(strict=true) }})
