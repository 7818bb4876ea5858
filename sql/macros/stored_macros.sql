{% from 'macros/withdrawn.sql' import meant %}

{#- The frame of a stored table macro. DuckDB looks up a macro's tables in the caller's database, not in the macro's
    own, so each takes `db`. Where leaving it out could read another database's results, the macro refuses.
    `refusal` is a SQL expression: NULL, or one more reason to refuse. It may read the tables. -#}
{% macro table_macro(parameters, order, refusal='null') %}
create macro {{ this }}({{ parameters }}, db := null) as table
with refusals as (
{% if not is_stand_in %}
    select 'Say which database to read: add db := ' || string_agg(format('''{}''', database_name), ' or ') as reason
    from duckdb_tables()
    where db is null and table_name = 'format' and lower(schema_name) = lower({{ schema | literal }})
        and ends_with(comment, {{ mark | literal }})
    having bool_or(database_name != current_database())
    union all
{% endif %}
    select {{ refusal }} as reason
),

answer as (
    from (
{{ caller() }}
    )
    union all by name
    select null as {{ order.split()[0].rstrip(',') }} from refusals where if(reason is null, false, error(reason))
    offset 0 -- keeps the caller's filters from removing the refusals
)

from answer order by {{ order }}
{% endmacro %}

{#- A value that a job last used, as text. -#}
{% macro setting(job, name) -%}
(select value ->> '$' from {{ stored('settings') }} where job = '{{ job }}' and name = '{{ name }}')
{%- endmacro %}

{#- The ids of the events that an event's or a story's id stands for, also after a merge. -#}
{% macro events_of(id) -%}
select event_id
from {{ stored('events') }}
where coalesce((select id from {{ stored('merged_ids') }} where old_id = {{ id }}), {{ id }}) in (event_id, story_id)
{{ meant() }}
{%- endmacro %}
