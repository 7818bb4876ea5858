-- One row per record at the start of a JSON file.
{% from 'macros/reading.sql' import json_file %}
select json::varchar
from read_json_objects({{ json_file() }})
limit $sample
