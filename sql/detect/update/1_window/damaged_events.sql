-- One row per stored event that has lost posts, because they were deleted or edited.
select event_id
from {{ stored('events') }}
left join (select event_id, count(*) as members from {{ stored('event_posts') }} group by event_id) using (event_id)
where posts is distinct from members or first_post_id is null
