-- One row per use of a keyword in a block in which it is frequent.
select post, block, keyword_key
from {{ inline('post_keywords', source=ref('post_words'), columns='post, block') }} as post_keywords
semi join {{ ref('increase_lists') }} as lists using (keyword_key, block)
