{#- The product of the factors whose patterns a text matches. The patterns are in et_sql/detection/sentences.py. -#}
{% macro factors(text, marks) -%}
{% for pattern, factor in marks %}if(regexp_matches({{ text }}, ${{ pattern }}), {{ factor }}e0, 1){{ '' if loop.last else '\n        * ' }}{% endfor %}
{%- endmacro %}

{#- A hashtag such as #VeteransDay, or a handle such as @RishiSunak, as the words that it is made of. -#}
{% macro spelt_out(token) -%}
if(
    contains({{ token }}, '#') or regexp_matches({{ token }}, $named_handle),
    {{ token }}.regexp_replace($named_handle, '\1').regexp_replace($hump, '\1 \2', 'g').regexp_replace($late_hump, '\1 \2', 'g').translate('_#', ' '),
    {{ token }}
)
{%- endmacro %}

{% macro stem(word) %}left({{ word }}, {{ tuning.titles.stem_letters }}){% endmacro %}
