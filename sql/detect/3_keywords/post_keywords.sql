-- One row per keyword of a post: each pair of neighbouring words or, with unigrams, each word.
{% import 'macros/dialect.sql' as dialect %}
{% if unigrams %}
select {{ columns }}, {{ dialect.key('word') }} as keyword_key, word, cast(null as varchar) as next_word
from (select {{ columns }}, unnest(words) as word from {{ source }} as posts) as words
{% else %}
select {{ columns }}, {{ dialect.key("word, next_word") }} as keyword_key, word, next_word
from (select {{ columns }}, {{ dialect.neighbours('words', 'word', 'next_word') }} from {{ source }} as posts) as pairs
{% endif %}
