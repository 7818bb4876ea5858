-- One row per event that the id names: the event itself, or each of a story's.
select event_id, rank, posts
from {{ stored('events') }}
where coalesce((select id from {{ stored('merged_ids') }} where old_id = $id), $id) in (event_id, story_id)
