-- One row per word that the languages of the posts know: its rate in that mix of languages, and whether it is a stop word.
-- It is one if most of its uses come from languages that list it, so German "die" stays a word in English posts.
with parts as (
    select word, cast(round(share * rate * 1e12) as bigint) as uses, is_stop_word
    from read_parquet($language_words)
    join {{ ref('language_shares') }} using (language)
)

select
    word,
    sum(uses) / 1e12 as rate,
    {% if languages %}bool_or(is_stop_word){% else %}2 * sum(if(is_stop_word, uses, 0)) > sum(uses){% endif %} as is_stop_word
from parts
group by word
