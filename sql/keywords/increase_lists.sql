-- One row per entry of a keyword's increase list (equation 2). A keyword with no high increase is trivial.
with spellings as (
    select keyword_key, any_value(keyword) as keyword
    from {{ ref('keyword_uses') }}
    group by keyword_key
)

select increases.*, keyword, not bool_or(is_high) over (partition by keyword_key) as is_trivial
from {{ ref('increases') }} as increases
join spellings using (keyword_key)
