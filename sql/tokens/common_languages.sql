-- One row per language whose stop words apply: it fits at least 2% of the posts better than any other.
{% import 'macros/words.sql' as words with context %}
with sample as (
    select row_number() over () as post, {{ words.plain_words('text') }} as words
    from {{ ref('post_sample') }}
),

stop_words as (
    select unnest($stop_word_languages) as language, unnest($stop_word_texts) as word
),

matches as (
    select post, language, count(distinct word) as words
    from (select post, unnest(words) as word from sample)
    join stop_words using (word)
    group by post, language
),

best as (
    select post, first(language order by words desc, language <> 'en', language) as language
    from matches
    where words >= 2
    group by post
)

select language
from best
group by language
having count(*) >= 0.02 * (select count(*) from sample)
