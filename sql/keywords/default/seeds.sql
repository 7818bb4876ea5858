-- One row per bigram or word that bursts in a block, numbered from the strongest. A word needs more surprise.
with bursts as (
    select keyword_key as term, false as is_word, keyword, block, frequency, expected, surprise as strength
    from {{ ref('increase_lists') }}
    where is_high
    union all
    select word_key, true, word, block, weight, expected, surprise * 0.3
    from {{ ref('word_bursts') }}
    join {{ ref('block_weights') }} using (block)
    where surprise > least_surprise + 5 and weight >= $min_frequency and weight >= $min_rise * expected
)

select cast(row_number() over (order by round(strength, 6) desc, keyword, block, is_word) as integer) as seed, *
from bursts
