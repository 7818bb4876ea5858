{#- Posts in groups, by a column of the user's own or by author or language. With `by` set, only by the column `$by`. -#}

{% macro fields() -%}
{% if by is defined %}
(select cast($by as varchar) as field)
{%- else %}
(select unnest(json_keys(extra)) as field from {{ stored('posts') }} union values ('author'), ('lang'))
{%- endif %}
{%- endmacro %}

{% macro extra(name) -%}
json_extract_string(extra, '/' || replace(replace({{ name }}, '~', '~0'), '/', '~1'))
{%- endmacro %}

{#- A post's value of `field`, as text. -#}
{% macro value() -%}
nullif(trim(case field
    when 'author' then author
    when 'lang' then lang
    else {{ extra('field') }}
end), '')
{%- endmacro %}
