-- One row per absolute frequency: how often a keyword has it in a block.
select frequency, cast(sum(keywords) as bigint) as keywords
from {{ ref('keyword_counts') }}
group by frequency
