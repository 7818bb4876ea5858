-- One row per row of a table, but for those of withdrawn events, or of stories that have no others.
from {{ stored(name) }}
{% if id %}
where ({{ id }} in (select {{ id }} from {{ stored('events') }} group by {{ id }} having bool_and(is_withdrawn))) is not true
{% endif %}
