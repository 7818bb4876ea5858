-- One row per drawn block, with its posts and frequent keywords (figures 2 and 4); of several blocks, the highest.
select min(block_start) as start, max(block_end) as "end", max(posts) as posts, max(frequent_keywords) as keywords
from {{ ref('shown_blocks') }}
group by number
order by number
