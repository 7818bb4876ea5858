-- One row: how much the last run had to work with.
select sum(posts) as posts, count(*) as blocks, (select count(distinct keyword) from {{ stored('keyword_index') }}) as keywords
from {{ stored('blocks') }}
