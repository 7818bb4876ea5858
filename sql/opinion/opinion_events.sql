-- One row per event that the id names: the event itself, or each of a story's.
{% from 'macros/stored_macros.sql' import events_of with context %}
select event_id, rank, posts
from {{ stored('events') }}
where event_id in ({{ events_of('$id') }})
