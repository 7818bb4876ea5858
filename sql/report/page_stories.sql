-- One row per story that has events on the page.
select story_id as id, rank, title, coalesce(short_title, title) as short_title, events as all_events
from {{ stored('stories') }}
semi join {{ ref('shown_events') }} using (story_id)
order by rank
