-- One row per keyword that figure 3 compares: the steadiest trivial ones, and the first of each top event.
{% import 'macros/report.sql' as report %}
with trivial as (
    select keyword
    from {{ stored('keyword_index') }}
    join {{ stored('blocks') }} using (block_start)
    where is_trivial
    group by keyword
    -- One that is frequent in a few blocks only was too weak to count as a burst, but it is not steady.
    having count(*) >= 3 and 3 * sum(posts) >= (select sum(posts) from {{ stored('blocks') }})
    order by count(*) desc, sum(frequency) desc, keyword
    limit 5
),

bursting as (
    select keyword
    from {{ ref('shown_patterns') }}
    join {{ ref('shown_events') }} using (event_id)
    where place = 1
    group by keyword
    order by min(rank)
    limit 5
),

frequencies as (
    select keyword, is_trivial, number, max(frequency) as frequency
    from (from trivial union from bursting)
    join {{ stored('keyword_index') }} using (keyword)
    join {{ ref('shown_blocks') }} using (block_start)
    group by all
)

select keyword, is_trivial, {{ report.pattern() }} as pattern
from frequencies
group by all
order by arg_min(number, (-frequency, number)), keyword
