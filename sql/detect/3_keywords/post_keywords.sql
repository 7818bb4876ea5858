-- One row per keyword of a post: each pair of neighbouring words or, with unigrams, each word. With `is_spelt`, its text too.
{% import 'macros/dialect.sql' as dialect %}
{% set is_spelt = is_spelt | default(false) %}
{% if unigrams %}
select {{ columns }}, word_key as keyword_key{% if is_spelt %}, word as keyword{% endif %}

from (select {{ columns }}, unnest(word_keys) as word_key{% if is_spelt %}, unnest(words) as word{% endif %} from {{ source }} as posts) as words
{% else %}
select {{ columns }}, {{ dialect.key('word_key, next_key') }} as keyword_key{% if is_spelt %}, concat_ws(' ', word, next_word) as keyword{% endif %}

from (
    select
        {{ columns }},
        {% if is_spelt %}{{ dialect.neighbours('words', 'word', 'next_word') }},{% endif %}
        {{ dialect.neighbours('word_keys', 'word_key', 'next_key') }}
    from {{ source }} as posts
) as pairs
{% endif %}
