-- One row per row of the table `name` that has a position. Events and stories have that of their place.
{% set kind = {'events': 'event', 'stories': 'story'}.get(name) %}
from {{ stored(name) }}
{% if kind %}
join {{ stored(kind ~ '_places') }} using ({{ kind }}_id)
{% endif %}
where lat is not null and lon is not null
{% if kind %}
    and {{ kind }}_id in (select {{ kind }}_id from {{ stored('events') }} where not is_withdrawn)
{% endif %}
{{ 'order by rank' if kind }}
