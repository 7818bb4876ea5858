{#- Blocks are numbered from `block_origin`, so a stray time costs one number and empty blocks cost nothing.
    Long blocks follow the clock of `time_zone`; short ones keep their length when that clock changes.
    The values come from sql/detect/1_blocks/calendar.sql. -#}
{% import 'macros/dialect.sql' as dialect %}

{% macro block_of(time) -%}
{% set seconds %}
{% if time_zone == 'UTC' %}{{ dialect.seconds(time) }}{% else %}case when $follows_clock then {{ dialect.seconds(time, '$time_zone') }} else {{ dialect.seconds(time) }} end{% endif %}
{% endset %}
cast(floor(({{ seconds }} - $block_origin) / $block_seconds) as bigint)
{%- endmacro %}

{% macro start_of(block) -%}
{% set clock %}make_timestamp((({{ block }}) * $block_seconds + $block_origin) * 1000000){% endset %}
{% if time_zone == 'UTC' %}{{ clock }}{% else %}case when $follows_clock then timezone('UTC', timezone($time_zone, {{ clock }})) else {{ clock }} end{% endif %}
{%- endmacro %}

{#- A slot is a twelfth of a block: the grain of an event's curve. -#}
{% macro slot_of(time) -%}
cast(floor({{ dialect.seconds(time) }} / $slot_seconds) as bigint)
{%- endmacro %}

{#- The number of the day that holds a time given in seconds since 1970. -#}
{% macro day_at(seconds) -%}
cast(floor(({{ seconds }} - $day_origin) / 86400) as integer)
{%- endmacro %}

{% macro day_of(time) %}{{ day_at(dialect.seconds(time)) }}{% endmacro %}
