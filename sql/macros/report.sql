{#- The shortest round length, in seconds, that cuts a span into at most `points` steps. -#}
{% macro step_for(first, last, points) -%}
{% set least %}epoch({{ last }} - {{ first }}) / ({{ points }}){% endset %}
cast(coalesce(
    [s for s in [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800] if s >= {{ least }}][1],
    604800 * ceil({{ least }} / 604800)
) as bigint)
{%- endmacro %}

{#- The start of the step that holds a time. Steps count from a Monday's midnight in the report's time zone. -#}
{% macro step_of(time, seconds) -%}
make_timestamp((cast(floor((epoch({{ time }}) - $step_origin) / {{ seconds }}) as bigint) * {{ seconds }} + $step_origin) * 1000000)
{%- endmacro %}

{#- A post as the page shows it. One character more than fits tells the page that the text goes on. -#}
{% macro post(posts, felt) -%}
struct_pack(
    id := {{ posts }}.id, created_at := {{ posts }}.created_at, author := {{ posts }}.author,
    text := left({{ posts }}.text, $longest_text + 1), label := {{ felt }}.label
)
{%- endmacro %}

{% macro mood(row) -%}
struct_pack({{ row }}.posts, {{ row }}.positive, {{ row }}.neutral, {{ row }}.negative, {{ row }}.unjudged, {{ row }}.label)
{%- endmacro %}

{#- A keyword's frequency in each of the shown blocks where it is frequent, as [block number, frequency]. -#}
{% macro pattern() -%}
list([number, frequency] order by number)
{%- endmacro %}
