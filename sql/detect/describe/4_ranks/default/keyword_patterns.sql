-- One row per keyword of an event and block in which the file uses it often enough: its frequency and its increase.
{% import 'macros/dialect.sql' as dialect %}
with keywords as (
    select distinct
        {{ dialect.key('word' if unigrams else dialect.key('word') ~ ', ' ~ dialect.key('next_word')) }} as keyword_key,
        concat_ws(' ', word, next_word) as keyword
    from {{ ref('leading_keywords') }}
),

history as (
    select keyword, block, frequency from {{ ref('keyword_histories') }} join keywords using (keyword_key)
)

select own.keyword, own.block, own.frequency, own.frequency - coalesce(before.frequency, 0) as increase
from history as own
left join history as before on before.keyword = own.keyword and before.block = own.block - 1
where own.frequency >= $min_frequency
