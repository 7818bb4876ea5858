-- One row per story that has events on the page, with how many.
select story_id as id, story.rank, story.title, count(*) as events
from {{ stored('stories') }} as story
join {{ ref('shown_events') }} using (story_id)
group by all
order by story.rank
