-- One row per post of an event or a story, the earliest first.
{% import 'macros/stored_macros.sql' as macros with context %}
{% call macros.table_macro('event_or_story', order='created_at, post_id') %}
{% set asked = macros.events_of('event_or_story') %}
from (
{% include 'store/views/event_post_details.sql' %}

)
where event_id in ({{ asked }})
{% endcall %}
