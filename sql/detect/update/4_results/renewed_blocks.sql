-- One row per block, now or at the last run, whose index is taken from the window: those that reach into a changed day.
{% import 'macros/blocks.sql' as blocks with context %}
select distinct block_start
from (select block_start, block_end from {{ stored('blocks') }} union all select block_start, block_end from {{ ref('blocks') }})
join {{ ref('changed_days') }} on is_changed and day between {{ blocks.day_of('block_start') }} and {{ blocks.day_of('block_end - interval 1 second') }}
