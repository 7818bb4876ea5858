{# trim() reads the whole of a string, so it runs only where there is a need for it. #}
{% macro unpadded(value) -%}
    case when prefix({{ value }}, ' ') or suffix({{ value }}, ' ') then trim({{ value }}) else {{ value }} end
{%- endmacro %}
