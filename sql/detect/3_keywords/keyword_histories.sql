-- One row per block of each keyword that is used often enough, in some block, to be frequent. `post` shows how it is spelt.
select keyword_key, block, cast(count(*) as integer) as frequency, min(post) as post
from {{ inline('post_keywords', source=ref('post_words'), columns='post, block') }} as post_keywords
semi join (select distinct unnest(keyword_keys) as keyword_key from {{ ref('keyword_counts') }}) as used using (keyword_key)
group by keyword_key, block
