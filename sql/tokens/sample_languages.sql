-- One row per post of the sample that has two stop words of a language: the language of which it has most.
with matches as (
    select id, language, count(*) as words
    from {{ ref('sample_words') }}
    join {{ ref('language_words') }} using (word)
    group by id, language
)

select id, first(language order by words desc, language <> 'en', language) as language, max(words) as stop_words
from matches
where words >= 2
group by id
