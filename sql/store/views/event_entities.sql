-- One row per event and name in its enriched posts: how many posts name it, and their mood.
{% import 'macros/mood.sql' as mood %}
select
    event_id,
    kind,
    name,
    {{ mood.columns('felt') }},
    {{ mood.position('named') }}
from {{ stored('event_posts') }}
join {{ mood.named(stored('post_entities')) }} as named using (post_id)
join {{ stored('post_sentiment') }} as felt using (post_id)
group by event_id, kind, name
