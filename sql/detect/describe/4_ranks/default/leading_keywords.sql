-- One row per event and keyword that a fair part of its sample uses: a bigram or, counting for less, a single word.
with bigrams as (
    select group_id, word, next_word, sum(weight) as uses, count(*) as posts
    from (select distinct * from {{ inline('post_keywords', source=ref('describing_posts'), columns='group_id, post_id, weight') }})
    group by group_id, word, next_word
),

sizes as (
    select group_id, sum(weight) as all_uses from {{ ref('describing_posts') }} group by group_id
),

candidates as (
    select
        bigrams.group_id,
        bigrams.word,
        next_word,
        round(uses / all_uses, 6) as used_by,
        used_by * (a.weight / a.share + coalesce(b.weight / b.share, 0)) as strength
    from bigrams
    join sizes using (group_id)
    join {{ ref('group_words') }} as a on a.group_id = bigrams.group_id and a.word = bigrams.word
    left join {{ ref('group_words') }} as b on b.group_id = bigrams.group_id and b.word = next_word
    where used_by >= {{ tuning.ranks.least_keyword_share }} and (posts > 1 or used_by > {{ tuning.samples.lone_share }})
    {% if not unigrams %}
    union all
    select group_id, word, null, share, weight * {{ tuning.ranks.word_strength }} from {{ ref('group_words') }}
    {% endif %}
)

select group_id, word, next_word, used_by, row_number() over (partition by group_id order by round(strength, 6) desc, word, next_word) as place
from candidates
qualify place <= {{ tuning.ranks.keywords }}
