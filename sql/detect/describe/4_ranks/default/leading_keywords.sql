-- One row per event and keyword that a fair part of its sample uses: a bigram or, counting for less, a single word.
with candidates as (
    select group_id, word, cast(null as varchar) as next_word, share as used_by, weight * {{ tuning.ranks.word_strength }} as strength
    from {{ ref('group_words') }}
    where share >= {{ tuning.samples.least_pair_share }}
    {% if not unigrams %}
    union all
    select pairs.group_id, pairs.word, next_word, pairs.share, pairs.share * (a.weight / a.share + b.weight / b.share)
    from {{ ref('group_pairs') }} as pairs
    join {{ ref('group_words') }} as a on a.group_id = pairs.group_id and a.word = pairs.word
    join {{ ref('group_words') }} as b on b.group_id = pairs.group_id and b.word = next_word
    {% endif %}
)

select group_id, word, next_word, used_by, row_number() over (partition by group_id order by round(strength, 6) desc, word, next_word) as place
from candidates
qualify place <= {{ tuning.ranks.keywords }}
