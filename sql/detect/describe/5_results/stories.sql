-- One row per story, as stored. It takes the title of its leading event.
select
    story_id,
    cast(row_number() over (order by round(sum(score), 2) desc, min(events.rank)) as integer) as rank,
    min_by(title, events.rank) as title,
    min(started_at) as started_at,
    max(ended_at) as ended_at,
    sum(posts) as posts,
    count(*) as events,
    min_by(short_title, events.rank) as short_title
from {{ ref('updated_events' if is_update else 'events') }} as events
group by story_id
order by 2
