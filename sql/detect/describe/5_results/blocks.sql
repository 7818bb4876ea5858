-- One row per block that has posts, as stored.
{% import 'macros/blocks.sql' as blocks with context %}
with frequent as (
    select block, count(*) as keywords
    from {{ ref('indexed_keywords') }}
    group by block
)

select
    {{ blocks.start_of('block') }} as block_start,
    {{ blocks.start_of('block + 1') }} as block_end,
    posts,
    coalesce(frequent.keywords, 0) as frequent_keywords
from {{ ref('block_sizes') }}
left join frequent using (block)
order by block
