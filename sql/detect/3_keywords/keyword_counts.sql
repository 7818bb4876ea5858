-- One row per list of keywords that have the same absolute frequency in a block. If that is high enough for them to be
-- frequent, `post` shows how they are spelt. Most keywords are used once, and in lists they take a third of the memory.
with counted as (
    select
        keyword_key,
        block,
        cast(count(*) as integer) as frequency,
        case when count(*) >= $min_frequency then min(post) end as post,
        keyword_key % 16 as part
    from {{ inline('post_keywords', source=sliced('post_words', 'block'), columns='post, block') }} as post_keywords
    group by keyword_key, block
)

select block, frequency, post, list(keyword_key) as keyword_keys
from counted
group by block, frequency, post, part
