{#- The Poisson log-likelihood ratio of a count against what was expected; 0 unless it is higher. -#}
{% macro surprise(seen, expected) -%}
case when {{ seen }} > {{ expected }} then {{ seen }} * ln({{ seen }} / ({{ expected }})) - {{ seen }} + {{ expected }} else 0 end
{%- endmacro %}

{#- Rounds to a binary fraction. Sums of those are exact, so they do not depend on the order of rows. -#}
{% macro exact(number) -%}
(floor(({{ number }}) * 4096 + 0.5) / 4096)
{%- endmacro %}
