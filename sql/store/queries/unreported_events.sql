-- One row per event that watch has not printed, the earliest first. A piece that has split from a printed event
-- is not news until most of its posts are new.
with news as (
    select event_id
    from {{ stored('event_posts') }}
    anti join {{ stored('reported_events') }} using (event_id)
    left join {{ stored('reported_posts') }} as reported using (post_id)
    group by event_id
    having 2 * count(reported.post_id) < count(*)
)

select *
from {{ stored('events') }}
semi join news using (event_id)
order by started_at, rank
