{% from 'macros/entities.sql' import name_key %}

{% macro is_place(words, places) -%}
    {{ name_key(words) }} in (from {{ places }})
{%- endmacro %}

{# Whether a copy may add these words: they are few, and none is a number or a negation. #}
{% macro harmless(words) -%}
    (
        len(string_split({{ words }}, ' ')) <= $added_words
        and not regexp_matches({{ words }}, $telling)
    )
{%- endmacro %}

{# A plain IN lets DuckDB keep the outer rows in memory instead, and it cannot tell how many an unnest gives. #}
{% macro is_among(value, values) -%}
    coalesce({{ value }} in ({{ values }}), false)
{%- endmacro %}

{% macro without_pauses(words) -%}
    replace({{ words }}, '| ', '')
{%- endmacro %}

{# Some of a text's words as the measures see them: no pauses, and no space at either end. #}
{% macro cleaned(words) -%}
    {{ without_pauses(words) }}[2:-2]
{%- endmacro %}

{# A text's first words, if it has a pause after this many. #}
{% macro lead_in_pattern(count) -%}
    '^[| ]*(?:[^| ]+ [| ]*){{ '{%d}' % (count - 1) }}[^| ]+ \| '
{%- endmacro %}

{# The rows of some posts, and the same rows again for their verbatim copies. #}
{% macro with_copies(rows, copies) -%}
    from {{ rows }}
    union all by name
    select firsts.* replace (copies.post_id as post_id)
    from {{ rows }} as firsts
    join {{ copies }} as copies on first_id = firsts.post_id
{%- endmacro %}

{# Posts with the keys that they share with others. A short cut could be the start of any text with its opening. #}
{% macro shared_keys(index) -%}
    with keyed as not materialized (
        select post_id, if(opening in (select opening from {{ index }} where is_short_cut), opening, key) as key
        from {{ index }}
    )

    select * from keyed where key in (select key from keyed group by key having count(*) > 1)
{%- endmacro %}
