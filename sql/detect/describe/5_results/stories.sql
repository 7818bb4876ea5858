-- One row per story, as stored. It takes the title of its leading event.
{% from 'macros/withdrawn.sql' import meant %}
select
    story_id,
    cast(row_number() over (order by round(sum(score), 2) desc, min(events.rank)) as integer) as rank,
    min_by(title, events.rank) as title,
    min(started_at) as started_at,
    max(ended_at) as ended_at,
    sum(posts) as posts,
    count(*) as events,
    min_by(short_title, events.rank) as short_title
from {% if is_update %}(from {{ ref('updated_events') }} {{ meant('story_id') }}){% else %}{{ ref('events') }}{% endif %} as events
group by story_id
order by 2
