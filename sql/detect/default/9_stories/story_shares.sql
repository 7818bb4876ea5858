-- One row per story at the start of a round: its span, and its dominance, which is its share of the posts of its days.
{% import 'macros/blocks.sql' as blocks with context %}
select spans.*, least(spans.posts / sum(days.posts), 1) as dominance
from {{ ref('story_spans', round) }} as spans
join {{ ref('days') }} as days on day between {{ blocks.day_at('early * 3600 + 0.5') }} and {{ blocks.day_at('late * 3600 + 0.5') }}
group by spans.group_id, spans.posts, spans.words, early, middle, late
