-- One row per keyword and block in which it is frequent, as stored.
{% import 'macros/blocks.sql' as blocks with context %}
select keyword, {{ blocks.start_of('block') }} as block_start, frequency, increase, is_trivial
from {{ ref('indexed_keywords') }}
order by keyword, block
