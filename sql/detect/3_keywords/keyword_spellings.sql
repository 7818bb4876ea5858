-- One row per keyword that is frequent somewhere: its text.
with shown as (
    select keyword_key, min(post) as post
    from {{ ref('keyword_histories') }}
    semi join {{ ref('increases') }} as increases using (keyword_key)
    group by keyword_key
),

its_posts as (
    select words, word_keys, size from {{ ref('post_words') }} semi join shown using (post)
)

select distinct keyword_key, keyword
from {{ inline('post_keywords', source='its_posts', columns='size', is_spelt=true) }} as post_keywords
semi join shown using (keyword_key)
