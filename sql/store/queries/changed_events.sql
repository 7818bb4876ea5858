-- One row per event that is new, or whose number of posts is not what it was.
select events.*, earlier.posts as posts_before
from {{ stored('events') }} as events
left join (
    select unnest(cast($ids as integer[])) as event_id, unnest(cast($sizes as integer[])) as posts
) as earlier using (event_id)
where events.posts is distinct from earlier.posts and not is_withdrawn
order by rank
