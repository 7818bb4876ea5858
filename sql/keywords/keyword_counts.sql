-- One row per keyword and block in which it occurs: its absolute frequency.
select keyword_key, block, cast(count(*) as integer) as frequency
from {{ inline('post_keywords', source=ref('post_words')) }} as post_keywords
group by keyword_key, block
