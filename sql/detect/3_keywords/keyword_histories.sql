-- One row per block of each keyword that is used often enough, in some block, to be frequent.
select keyword_key, block, frequency, post
from (select block, frequency, post, unnest(keyword_keys) as keyword_key from {{ ref('keyword_counts') }}) as counts
semi join (select unnest(keyword_keys) as keyword_key from {{ ref('keyword_counts') }} where frequency >= $min_frequency) as used using (keyword_key)
