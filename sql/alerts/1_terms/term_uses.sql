-- One row per use of a word or a pair of words in this round. Copies have none.
{% import 'macros/alerts.sql' as alerts with context %}
with originals as not materialized (
    from {{ ref('heard_words') }} anti join (select post from {{ ref('heard_posts') }} where is_copy) using (post)
)

select {{ alerts.term('first', 'second') }} as term, post, second is not null as is_pair
from ({{ alerts.terms_of('originals', 'post') }})
