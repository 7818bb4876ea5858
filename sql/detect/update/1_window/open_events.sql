-- One row per stored event that is found again: with a window, those that have some of their posts in it, or have lost posts.
{% import 'macros/blocks.sql' as blocks with context %}
select event_id, story_id
from {{ stored('events') }} as events
{% if windowed %}
left join (
    select event_id, sum(timeline.posts) as posts
    from {{ stored('event_timeline') }} as timeline
    join {{ ref('changed_days') }} on day = {{ blocks.day_of('slot_start') }} and in_window
    group by event_id
) as recent using (event_id)
where recent.posts >= {{ tuning.update.open_share }} * events.posts or event_id in (from {{ ref('damaged_events') }})
{% endif %}
