-- One row per keyword and block of the stored index: the increase lists, and the keywords of events, which are never trivial.
with own as (
    select keyword, block, frequency, increase from {{ ref('keyword_patterns') }} semi join {{ ref('group_keywords') }} using (keyword, block)
),

joined as (
    select keyword, block, frequency, increase, is_trivial from {{ ref('increase_lists') }} anti join own using (keyword, block)
    union all
    select *, false from own
)

select * replace (bool_and(is_trivial) over (partition by keyword) as is_trivial)
from joined
