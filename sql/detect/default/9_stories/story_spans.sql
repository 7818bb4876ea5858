-- One row per story at the start of a round: its size and its times. At first each event is a story of its own.
{% import 'macros/grouping.sql' as grouping with context %}
{% if round == 1 %}
select * from {{ ref('settled_spans') }} semi join {{ ref('significant_groups') }} using (group_id)
{% else %}
with story_posts as (
    select story as group_id, hour, weight, size from {{ ref('members') }} join {{ ref('event_stories', round - 1) }} using (group_id)
)

{{ grouping.spans('story_posts') }}
{% endif %}
