-- One row per use of a word as a hashtag, or of a pair of them.
{% import 'macros/alerts.sql' as alerts with context %}
with tagged as not materialized (
    select post, tags as words from {{ ref('heard_words') }} where len(tags) > 0
)

select distinct {{ alerts.term('first', 'second') }} as term, post
from ({{ alerts.terms_of('tagged', 'post') }})
