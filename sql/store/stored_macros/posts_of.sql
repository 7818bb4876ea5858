-- One row per post of an event or a story, the earliest first.
{% import 'macros/stored_macros.sql' as macros with context %}
{% call macros.table_macro('event_or_story', order='created_at, post_id') %}
select *
from {{ stored('event_post_details') }}
where event_id in ({{ macros.events_of('event_or_story') }})
{% endcall %}
