-- One row per keyword and block in which it occurs: its absolute frequency, and a post that shows how it is spelt.
select keyword_key, block, cast(count(*) as integer) as frequency, min(post) as post
from {{ inline('post_keywords', source=sliced('post_words', 'block'), columns='post, block') }} as post_keywords
group by keyword_key, block
