-- One row per event and name in its enriched posts: how many posts name it, their mood, and the share of the event's posts that are enriched.
{% import 'macros/mood.sql' as mood %}
select
    event_id,
    kind,
    name,
    {{ mood.columns('felt') }},
    {{ mood.position('named') }},
    coverage
from {{ stored('event_posts') }}
join {{ mood.named(stored('post_entities')) }} as named using (post_id)
join {{ stored('post_sentiment') }} as felt using (post_id)
join (select event_id, coverage from {{ stored('event_moods') }}) using (event_id)
group by event_id, kind, name, coverage
