-- One row per event or story of `ids`: its posts in equal steps from its first slot to its last.
with slots as (
    select id, epoch(slot_start) as second, timeline.posts
    from (select unnest([event_id, story_id]) as id, event_id from {{ stored('events') }})
    join {{ stored('event_timeline') }} as timeline using (event_id)
    where list_contains(cast($ids as integer[]), id)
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
