{#- The orders of `topic`. Many people posting one text counts as reposting it; one account repeating it does not. -#}
{% macro by(order, age) -%}
{% if order == 'popular' %}greatest(reposts, voices - 1) + likes desc, {% elif order == 'reposted' %}reposts desc, {% endif %}{{ age }} desc
{%- endmacro %}
