-- One row per event: how many of its posts have each label, the way it leans, its mean score, and the share of them that are enriched.
{% import 'macros/mood.sql' as mood %}
{% from 'macros/withdrawn.sql' import standing with context %}
select
    event_id,
    {{ mood.columns('felt') }},
    count(felt.post_id)::double / count(*) as coverage
from {{ standing('event_posts') }}
left join {{ stored('post_sentiment') }} as felt using (post_id)
group by event_id
