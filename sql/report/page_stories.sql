-- One row per story that has an event on the page.
select story_id as id, rank, title, events
from {{ stored('stories') }}
semi join {{ ref('shown_events') }} using (story_id)
order by rank
