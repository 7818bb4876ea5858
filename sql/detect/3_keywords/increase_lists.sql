-- One row per entry of a keyword's increase list (equation 2). A keyword with no high increase is trivial.
select increases.*, keyword, not bool_or(is_high) over (partition by keyword_key) as is_trivial
from {{ ref('increases') }} as increases
join {{ ref('keyword_spellings') }} using (keyword_key)
