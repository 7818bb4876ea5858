-- One row per keyword of a post: each pair of neighbouring words or, with unigrams, each word.
{% import 'macros/dialect.sql' as dialect %}
{% if unigrams %}
select post, block, {{ dialect.key('word') }} as keyword_key, word as keyword
from (select post, block, unnest(words) as word from {{ source }}) as words
{% else %}
select post, block, {{ dialect.key("word, ' ', next_word") }} as keyword_key, word || ' ' || next_word as keyword
from (select post, block, {{ dialect.neighbours('words', 'word', 'next_word') }} from {{ source }}) as pairs
{% endif %}
