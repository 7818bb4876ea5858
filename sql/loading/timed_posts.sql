-- One row per mapped record, with its time in UTC as created_at: NULL if it cannot be read.
{% set type = types.get('time') %}
{% macro from_local(time) -%}
    {% if zone %}make_timestamp(epoch_us(timezone({{ zone | literal }}, {{ time }}))){% else %}{{ time }}{% endif %}
{%- endmacro %}
{% if not type %}
select *, null::timestamp as created_at from {{ rows }}
{% elif type == 'TIMESTAMP WITH TIME ZONE' %}
select *, try(make_timestamp(epoch_us(time))) as created_at from {{ rows }}
{% elif type.startswith(('TIMESTAMP', 'DATE')) %}
select *, {{ from_local('try_cast(time as timestamp)') }} as created_at from {{ rows }}
{% else %}
select * from {{ inline('spelled_times', rows=rows, from_local=from_local) }}
{% endif %}
