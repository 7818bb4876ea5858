{#- How a text becomes words. The patterns are in et_sql/detection/tokens.py. -#}
{% import 'macros/dialect.sql' as dialect %}

{#- Lower-case words in order, without links, mentions and punctuation. -#}
{% macro plain_words(text) -%}
string_split(regexp_replace(lower({{ text }}), $between_words, ' ', 'g'), ' ')
{%- endmacro %}

{#- The same, but slower: 7.4 stays whole, and a script without spaces gives overlapping runs of characters. -#}
{% macro careful_words(text) -%}
flatten(list_transform(
    regexp_extract_all(regexp_replace(lower({{ text }}), $not_words, ' ', 'g'), $careful_word, 0),
    lambda run: case
        when ascii(run) < 3585 then [run]
        when regexp_matches(run, $ideograph) then {{ dialect.runs_of('run', 2) }}
        when regexp_matches(run, $unspaced_letter) then {{ dialect.runs_of('run', 5) }}
        else [run]
    end
))
{%- endmacro %}

{% macro all_words(text) -%}
case when regexp_matches({{ text }}, $needs_care) then {{ careful_words(text) }} else {{ plain_words(text) }} end
{%- endmacro %}

{#- The same without stop words. A step that cuts many texts adds `with_stop_words()` to its FROM, and says `is_joined`:
    DuckDB builds a list that is a value anew for every 2,048 words, and one that is a column only once. -#}
{% macro words_of(text, is_joined=false) -%}
list_filter({{ all_words(text) }}, lambda word: not {{ dialect.is_stop_word('word', on_spark is defined, 'stop_buckets' if is_joined else '$stop_buckets') }})
{%- endmacro %}

{% macro with_stop_words() -%}
{% if on_spark is not defined %}cross join (select $stop_buckets as stop_buckets){% endif %}
{%- endmacro %}

{#- A light stemmer for every language: the first letters of a word, without accents, Arabic's article or a number at its end.
    So évacuée and evacuated are one term, and so are covid and covid19. -#}
{% macro term_of(word) -%}
case
    when regexp_full_match({{ word }}, '[a-z]+') then left({{ word }}, {{ tuning.words.term_letters }})
    when regexp_matches({{ word }}, '^[0-9]') then {{ word }}
    else left(regexp_replace(regexp_replace(
        translate({{ word }}, $accented_letters, $plain_letters), '^(?:[وبفك]?ال|لل)(...)', '\1'), '(\D\D\D)[0-9]+$', '\1'
    ), {{ tuning.words.term_letters }})
end
{%- endmacro %}
