-- One row per stop word of any language that the sample mostly uses as one. German "die" stays a word in English posts.
select word
from {{ ref('sample_words') }}
left join {{ ref('sample_languages') }} using (id)
left join {{ ref('language_words') }} as listed using (language, word)
where word in (select word from {{ ref('language_words') }})
group by word
having count(listed.word) >= greatest(0.5 * count(*), 2)
