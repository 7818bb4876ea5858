-- One row per cluster and slot of time in which it has posts.
{% import 'macros/blocks.sql' as blocks with context %}
select
    cluster,
    {{ blocks.slot_of('created_at') }} as slot,
    count(*) as posts,
    min(created_at) as first_at,
    quantile_disc(created_at, 0.5) as middle_at,
    max(created_at) as last_at
from {{ ref('member_posts') }}
group by all
