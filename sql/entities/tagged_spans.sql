-- One row per name that the tagger finds in a text, with the chance that it is right.
{% for part in range(1, parts + 1) %}
from {{ ref('tagged_part', part) }}{{ ' union all' if not loop.last }}
{% endfor %}
