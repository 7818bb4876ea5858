-- One row per enriched post, with its mood and its names.
{% import 'macros/mood.sql' as mood %}
select id as post_id, created_at, label, score, {{ mood.name_lists() }}, text
from {{ stored('posts') }}
join {{ stored('post_sentiment') }} on post_id = id
left join {{ mood.names_by_post(stored('post_entities')) }} using (post_id)
order by created_at, id
