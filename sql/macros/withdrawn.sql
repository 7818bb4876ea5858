{#- A withdrawn event is given only to someone who asks for it by its id. -#}

{#- A table's rows, but for those of withdrawn events. A caller may set `asked` to a query of event ids that stay. -#}
{% macro standing(name) -%}
(
    from {{ stored(name) }}
    where event_id not in (select event_id from {{ stored('events') }} where is_withdrawn {{ 'except ' ~ asked if asked is defined }})
)
{%- endmacro %}

{#- Of the events that an id names, those that it stands for: withdrawn ones only if there are no others. -#}
{% macro meant(id=none) -%}
qualify is_withdrawn = bool_and(is_withdrawn) over ({{ 'partition by ' ~ id if id }})
{%- endmacro %}
