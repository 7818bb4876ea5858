-- One row per cluster: the sentence that says most of its words in the least space, and reads most like a report.
{% import 'macros/words.sql' as words with context %}
with sentences as (
    select *, row_number() over () as sentence_id, {{ words.words_of('sentence') }} as words
    from {{ ref('sentences') }}
),

coverage as (
    select sentence_id, sum(weight) as weight
    from (
        select distinct sentence_id, word, weight
        from (select cluster, sentence_id, unnest(words) as word from sentences)
        join {{ ref('cluster_words') }} using (cluster, word)
    )
    group by sentence_id
),

scored as (
    select
        cluster,
        place,
        sentence,
        weight
        / (1 + pow(length(sentence) / 110, 3))
        * least(len(words) / 5, 1)
        * if(regexp_matches(sentence, $personal), 0.6, 1)
        * if(regexp_matches(sentence, $unfinished), 0.5, 1)
        * if(sentence = upper(sentence) or sentence = lower(sentence), 0.7, 1)
        * pow(0.85, length(sentence) - length(translate(sentence, '#@?!', ''))) as merit
    from sentences
    join coverage using (sentence_id)
),

best as (
    select cluster, replace(first(sentence order by round(merit, 6) desc, place, sentence), '#', '') as sentence
    from scored
    group by cluster
)

select
    cluster,
    if(length(sentence) > 140, regexp_replace(left(sentence, 140), ' \S{0,20}$', '') || '…', sentence) as title
from best
