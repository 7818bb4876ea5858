{#- How a query and a post are compared. -#}

{#- Scripts that put no spaces between words, or that join endings to them. Their words are found anywhere. -#}
{% set unspaced = rules.UNSPACED ~ '\\p{Hangul}\\x{FE0F}' %}
{% set word_part = '\\pL\\pM\\pN_' %}
{% set accented = '[\\x{C0}-\\x{24F}\\x{300}-\\x{3FF}\\x{1E00}-\\x{1EFF}]' %}

{% macro has_accent(text) -%}
if(strlen({{ text }}) > length({{ text }}), regexp_matches({{ text }}, '{{ accented }}'), false)
{%- endmacro %}

{#- A quick look at a text in lower case. -#}
{% macro may_have_link(text) -%}
(contains({{ text }}, '/') or contains({{ text }}, 'http') or contains({{ text }}, 'www.'))
{%- endmacro %}

{% macro straight(text) %}replace({{ text }}, '’', ''''){% endmacro %}

{#- Single spaces in place of the punctuation and white space between the words of a phrase. -#}
{% macro spaced(text) %}regexp_replace({{ text }}, '[\pZ\s\pP]+', ' ', 'g'){% endmacro %}

{#- The mark for one end of a term, given its character there: 1 if a word must end at that place, or else 2. -#}
{% macro edge(character) -%}
if(regexp_matches({{ character }}, '[{{ word_part }}]') and not regexp_matches({{ character }}, '[{{ unspaced }}]'), chr(1), chr(2))
{%- endmacro %}

{#- Whether `words` stand whole in `text`. They are swapped for their two marks, so that one pattern,
    compiled once, serves every term. -#}
{% macro has_words(text, words, marks) -%}
{% set gap = '[^' ~ word_part ~ '\\x01\\x02]|[' ~ unspaced ~ ']' %}
regexp_matches(replace({{ text }}, {{ words }}, {{ marks }}), '(?:(?:^|{{ gap }})\x01|\x02)(?:\x01(?:$|{{ gap }})|\x02)')
{%- endmacro %}
