-- One row per keyword and block in which it is frequent, as stored, with the blocks that changed taken from the window.
with joined as (
    select * from {{ stored('keyword_index') }} anti join {{ ref('renewed_blocks') }} using (block_start)
    union all by name
    select * from {{ ref('keyword_index') }} semi join {{ ref('renewed_blocks') }} using (block_start)
)

select * replace (bool_and(is_trivial) over (partition by keyword) as is_trivial)
from joined
order by keyword, block_start
