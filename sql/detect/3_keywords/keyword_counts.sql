-- One row per block and absolute frequency: how many keywords have it there. If that is high enough for them to be
-- frequent, which they are.
with counted as (
    select keyword_key, block, cast(count(*) as integer) as frequency
    from {{ inline('post_keywords', source=sliced('post_words', 'block'), columns='block') }} as post_keywords
    group by keyword_key, block
)

select block, frequency, count(*) as keywords, list(keyword_key) filter (frequency >= $min_frequency) as keyword_keys
from counted
group by block, frequency
