-- One row per word of the posts: its term, which its other forms share, and its rate in the language.
-- The lists have no numbers, and a number is rarer the more digits it has.
{% import 'macros/dialect.sql' as dialect %}
{% import 'macros/words.sql' as words with context %}
{% set language = tuning.bursts %}
with stemmed as (
    select word, uses, {{ words.term_of('word') }} as term
    from (select word, sum(weight) as uses from {{ ref('word_days') }} group by word) as words
)

select
    word,
    {{ dialect.key('word') }} as word_key,
    term,
    {{ dialect.key('term') }} as term_key,
    uses,
    case
        when regexp_matches(word, '^[0-9]') then {{ language.number_rate }}e0 * pow({{ language.digit_factor }}e0, length(word))
        else coalesce(rate, 0)
    end as rate
from stemmed
left join {{ ref('language_words') }} using (word)
where not regexp_matches(word, $search_pattern) and (rate is not null or not regexp_matches(word, $misspelt_pattern))
