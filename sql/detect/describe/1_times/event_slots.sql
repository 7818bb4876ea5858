-- One row per event and slot of time in which it has posts.
{% import 'macros/blocks.sql' as blocks with context %}
select
    group_id,
    {{ blocks.slot_of('created_at') }} as slot,
    min(block) as block,
    count(*) as posts,
    quantile_disc(created_at, 0.5) as middle_at,
    max(created_at) as last_at
from {{ ref('member_posts') }}
group by 1, 2
