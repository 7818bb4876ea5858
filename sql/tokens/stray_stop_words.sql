-- One row per stop word of a language that a few posts are in, unless the sample mostly uses it as an ordinary word.
-- So German "die" stays a word in English posts.
with spoken as (
    select language from {{ ref('sample_languages') }} where stop_words >= 3 group by language having count(*) >= 3
),

ordinary as (
    select word
    from {{ ref('sample_words') }}
    left join {{ ref('sample_languages') }} using (id)
    left join {{ ref('language_words') }} as listed using (language, word)
    group by word
    having 2 * count(listed.word) <= count(*)
)

select distinct word
from {{ ref('language_words') }}
semi join spoken using (language)
anti join ordinary using (word)
