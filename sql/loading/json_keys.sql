-- One row per key at the top of any record of a JSON file.
{% from 'macros/reading.sql' import json_file %}
select distinct unnest(json_keys(json)) as name
from read_json_objects({{ json_file() }})
order by name
