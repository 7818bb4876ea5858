-- One row per row of the table `name` that has a position. Events and stories have that of their place.
{% set kind = {'events': 'event', 'stories': 'story'}.get(name) %}
from {{ table }}
{% if kind %}
join {{ stored(kind ~ '_places') }} using ({{ kind }}_id)
{% endif %}
where lat is not null and lon is not null
{{ 'order by rank' if kind }}
