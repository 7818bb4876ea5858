{# Whether a copy may add these words: they are few, and none is a number or a negation. #}
{% macro harmless(words) -%}
    (
        len(string_split({{ words }}, ' ')) <= $added_words
        and not regexp_matches({{ words }}, $telling)
    )
{%- endmacro %}
