-- One row per drawn block, with its posts and frequent keywords (figures 2 and 4); of several blocks, the highest.
{% import 'macros/report.sql' as report %}
select
    {{ report.clock('min(block_start)', zone) }} as start,
    {{ report.clock('max(block_end)', zone) }} as "end",
    max(posts) as posts,
    max(frequent_keywords) as keywords
from {{ ref('shown_blocks') }}
group by number
order by number
