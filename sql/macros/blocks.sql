{#- Blocks are numbered from `block_origin`, so a stray time costs one number and empty blocks cost nothing.
    Long blocks follow the clock of `time_zone`; short ones keep their length when that clock changes. -#}
{% import 'macros/dialect.sql' as dialect %}

{#- A time measured in blocks: 7.5 is the middle of block 7. -#}
{% macro moment_of(time) -%}
({{ dialect.seconds(time, '$time_zone' if follows_clock) }} - $block_origin) / $block_seconds
{%- endmacro %}

{% macro block_of(time) -%}
cast(floor({{ moment_of(time) }}) as bigint)
{%- endmacro %}

{% macro start_of(block) -%}
{% set clock %}make_timestamp((({{ block }}) * $block_seconds + $block_origin) * 1000000){% endset %}
{% if follows_clock %}timezone('UTC', timezone($time_zone, {{ clock }})){% else %}{{ clock }}{% endif %}
{%- endmacro %}

{#- A slot is a twelfth of a block: the grain of an event's curve. -#}
{% macro slot_of(time) -%}
cast(floor({{ dialect.seconds(time) }} / $slot_seconds) as bigint)
{%- endmacro %}
