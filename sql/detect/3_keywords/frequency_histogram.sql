-- One row per absolute frequency: how often a keyword has it in a block.
select frequency, count(*) as keywords
from {{ ref('keyword_counts') }}
group by frequency
