{#- A time as the page holds it: seconds since 1970 on the report's clock, so that the reader's zone plays no part. -#}
{% macro clock(time, zone) -%}
cast(floor(epoch({{ time if zone == 'UTC' else "timezone($zone, timezone('UTC', " ~ time ~ "))" }})) as bigint)
{%- endmacro %}

{#- The shortest round length, in seconds, that cuts a span of `seconds` into at most `points` steps. -#}
{% macro step_for(seconds, points) -%}
{% set least %}({{ seconds }}) / ({{ points }}){% endset %}
cast(coalesce(
    [s for s in [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800] if s >= {{ least }}][1],
    604800 * ceil({{ least }} / 604800)
) as bigint)
{%- endmacro %}

{#- The start of the step that holds a time of `clock`. -#}
{% macro step_of(time, seconds) -%}
cast(floor({{ time }} / {{ seconds }}) as bigint) * {{ seconds }}
{%- endmacro %}

{#- The page knows times to the minute, or within a short span of `seconds` to the second. -#}
{% macro grain_for(seconds) -%}
if({{ seconds }} >= 3600, 60, 1)
{%- endmacro %}

{#- A row's time less that of the row before it in its group, in the event's `grain`. Such gaps compress well. -#}
{% macro gap(group) -%}
"at" // grain - lag("at" // grain, 1, 0) over (partition by {{ group }} order by "at", post_id)
{%- endmacro %}

{#- A keyword's frequency in each of the shown blocks where it is frequent, as [block number, frequency]. -#}
{% macro pattern() -%}
list([number, frequency] order by number)
{%- endmacro %}
