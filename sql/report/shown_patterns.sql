-- One row per leading keyword of a shown event, with its frequency in the blocks around the event (figure 5).
{% import 'macros/report.sql' as report %}
with leading_keywords as (
    select event_id, keyword, row_number() over (partition by event_id order by min(list_position(keywords, keyword)), sum(frequency) desc, keyword) as place
    from {{ stored('event_keywords') }}
    join {{ ref('shown_events') }} using (event_id)
    join {{ stored('keyword_index') }} using (keyword, block_start)
    group by event_id, keyword
),

spans as (
    select event_id, min(number) - 4 as first_block, max(number) + 4 as last_block
    from {{ ref('shown_events') }}
    join {{ ref('shown_blocks') }} on block_end > started_at and block_start <= ended_at
    group by event_id
),

frequencies as (
    select event_id, keyword, place, first_block, last_block, number, max(frequency) as frequency
    from leading_keywords
    join spans using (event_id)
    join {{ stored('keyword_index') }} using (keyword)
    join {{ ref('shown_blocks') }} using (block_start)
    where place <= 6 and number between first_block and last_block
    group by all
)

select event_id, keyword, place, first_block, last_block, {{ report.pattern() }} as pattern
from frequencies
group by all
