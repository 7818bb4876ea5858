-- One row per event: its story after a round.
{% if round == 1 %}
select group_id, merged_id as story from {{ ref('story_merges', round) }}
{% else %}
select before.group_id, merged_id as story
from {{ ref('event_stories', round - 1) }} as before
join {{ ref('story_merges', round) }} as merges on merges.group_id = before.story
{% endif %}
