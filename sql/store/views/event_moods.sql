-- One row per event: how many of its enriched posts have each label, the way it leans and its mean score.
{% import 'macros/mood.sql' as mood %}
select
    event_id,
    {{ mood.columns('felt') }}
from {{ stored('event_posts') }}
join {{ stored('post_sentiment') }} as felt using (post_id)
group by event_id
