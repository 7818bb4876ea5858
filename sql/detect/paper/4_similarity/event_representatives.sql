-- One row per keyword that is not trivial, numbered in alphabetical order. It starts where its increase is highest.
select
    cast(row_number() over (order by keyword) as integer) as keyword_id,
    keyword_key,
    keyword,
    first(block order by increase desc, block) as start_block,
    list(block) as blocks,
    sum(frequency) as frequency
from {{ ref('increase_lists') }}
where not is_trivial
group by keyword_key, keyword
