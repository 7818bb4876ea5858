-- One row per event that the id names: the event itself, or each of a story's.
select event_id, rank, posts
from {{ stored('events') }}
where $id in (event_id, story_id)
