{#- The Poisson log-likelihood ratio of a count against what was expected; 0 unless it is higher. -#}
{% macro surprise(seen, expected) -%}
case when {{ seen }} > {{ expected }} then {{ seen }} * ln({{ seen }} / ({{ expected }})) - {{ seen }} + {{ expected }} else 0 end
{%- endmacro %}
