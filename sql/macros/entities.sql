{#- What the variants of a name have in common: "the U.S." is us, and "#NewYork" is newyork. -#}
{% macro name_key(spelling) -%}
regexp_replace(strip_accents(lower({{ spelling }})), '^the\s|&amp;|[^a-z0-9\x{c0}-\x{1fff}]', '', 'g')
{%- endmacro %}
