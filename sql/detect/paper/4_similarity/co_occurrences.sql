-- One row per event keyword and bigram that share more than one of the keyword's posts.
with its_posts as (
    select * from {{ ref('post_words') }} semi join {{ ref('keyword_posts') }} using (post)
),

bigrams as (
    select post, keyword_key, keyword from {{ inline('post_keywords', source='its_posts', columns='post', is_spelt=true) }} as post_keywords
),

counted as (
    select keyword_id, keyword_key, count(*) as frequency
    from bigrams
    join {{ ref('keyword_posts') }} using (post)
    group by keyword_id, keyword_key
    having count(*) > 1
),

spellings as (
    select keyword_key, any_value(keyword) as bigram
    from bigrams
    semi join counted using (keyword_key)
    group by keyword_key
)

select keyword_id, bigram, frequency
from counted
join spellings using (keyword_key)
