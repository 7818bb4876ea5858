-- One row per post that is heard in this round: its words, and those of its hashtags.
{% import 'macros/alerts.sql' as alerts with context %}
{% import 'macros/words.sql' as words with context %}
{% set tags %}lower(array_to_string(regexp_extract_all(text, {{ rules.HASHTAG | literal }}), '')){% endset %}
select
    * exclude (text, stop_buckets),
    {{ alerts.words_of('text', is_joined=true) }} as words,
    if(contains(text, '#'), string_split(replace({{ tags }}, '_', '#'), '#')[2:], []) as tags
from {{ ref('numbered_posts') if is_spreading is defined else inline('numbered_posts') }}
{{ words.with_stop_words() }}
