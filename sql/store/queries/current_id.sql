-- At most one row: the event or story that an id leads to.
select id
from (select unnest([event_id, story_id]) as id from {{ stored('events') }})
where id = coalesce((select id from {{ stored('merged_ids') }} where old_id = $id), $id)
limit 1
