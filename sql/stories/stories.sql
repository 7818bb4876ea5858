-- One row per story, as stored. It takes the title of its leading event.
select
    story_id,
    story_rank as rank,
    min_by(title, events.rank) as title,
    min(started_at) as started_at,
    max(ended_at) as ended_at,
    sum(posts) as posts,
    count(*) as events
from {{ ref('events') }} as events
join {{ ref('event_ids') }} using (event_id, story_id)
group by story_id, story_rank
order by story_rank
