-- One row per post that matches a query of the topic command, the latest first, with what is stored about it.
{% import 'macros/stored_macros.sql' as macros with context %}
{% from 'macros/withdrawn.sql' import standing with context %}
{% call macros.table_macro('query', order='created_at desc, id') %}
select matches.*, event_id, kept_id, felt.label, felt.score
from (
{{ step('matching_posts', query_sql='query', ref=stored) }}
) as matches
left join {{ standing('event_posts') }} as members on members.post_id = id
left join {{ stored('duplicates') }} as repeats on repeats.post_id = id
left join {{ stored('post_sentiment') }} as felt on felt.post_id = id
{% endcall %}
