-- One row per stored event that is found again: with a window, those that have a twentieth of their posts in it.
{% import 'macros/blocks.sql' as blocks with context %}
select event_id, story_id
from {{ stored('events') }} as events
{% if windowed %}
join (
    select event_id, sum(timeline.posts) as posts
    from {{ stored('event_timeline') }} as timeline
    join {{ ref('changed_blocks') }} on block = {{ blocks.block_of('slot_start') }} and in_window
    group by event_id
) as recent using (event_id)
where 20 * recent.posts >= events.posts
{% endif %}
