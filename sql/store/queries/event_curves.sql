-- One row per event or story of `ids`: its posts in equal steps from the slot of its start to its last.
{% import 'macros/scope.sql' as scope with context %}
with all_slots as (
    select id, slot_start, timeline.posts, min(started_at) over (partition by id) as started_at
    from {{ scope.chosen() }}
    join {{ stored('event_timeline') }} as timeline using (event_id)
),

slots as (
    select id, epoch(slot_start) as second, posts
    from all_slots
    qualify slot_start >= coalesce(max(slot_start) filter (slot_start <= started_at) over (partition by id), slot_start)
),

placed as (
    select id, posts, second - min(second) over whole as elapsed, max(second) over whole - min(second) over whole as span
    from slots
    window whole as (partition by id)
),

steps as (
    select id, floor(elapsed * $points / (span + 1)) as step, sum(posts) as posts
    from placed
    group by all
)

select id, list(cast(coalesce(posts, 0) as integer) order by step) as curve
from (select distinct id from steps)
cross join range($points) as points (step)
left join steps using (id, step)
group by id
order by id
