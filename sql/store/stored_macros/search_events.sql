-- One row per event that `events --search` finds, the best match first.
{% import 'macros/stored_macros.sql' as macros with context %}
{% call macros.table_macro('query', order='strength desc, rank') %}
select *
from {{ stored('events') }}
join (
{{ step('event_matches', query_sql='query', stored=stored) }}
) using (event_id)
where not is_withdrawn
{% endcall %}
