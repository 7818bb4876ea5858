-- One row per story, as stored once the corrections are applied.
-- A story that was named after an event which has changed takes the title of its leading event.
{% from 'macros/withdrawn.sql' import meant %}
with united as (
    select
        story_id,
        row_number() over (order by round(sum(score), 2) desc, min(events.rank)) as rank,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        sum(posts) as posts,
        count(*) as events,
        min_by(title, events.rank) as title,
        min_by(short_title, events.rank) as short_title
    from (from {{ ref('edited_events') }} {{ meant('story_id') }}) as events
    group by story_id
),

changed as (
    select story_id, list(title) as titles, list(short_title) as short_titles
    from {{ stored('events') }}
    semi join {{ ref('event_fates') }} using (event_id)
    group by story_id
)

select stories.* replace (
    {% for column in 'rank started_at ended_at posts events'.split() %}
    united.{{ column }} as {{ column }},
    {% endfor %}
    {% for column in ('title', 'short_title') %}
    coalesce(given.{{ column }}, if(stories.{{ column }} in {{ column }}s, united.{{ column }}, stories.{{ column }})) as {{ column }},
    {% endfor %}
)
from {{ stored('stories') }} as stories
join united using (story_id)
left join changed using (story_id)
left join {{ ref('given_titles') }} as given on given.id = story_id
order by united.rank
