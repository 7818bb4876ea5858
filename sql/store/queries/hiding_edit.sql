-- At most one row: the correction that hides what an id leads to, itself or with its story or all of its events.
with made as (
    select unnest(from_json(content, '{"event_id": "integer", "story_id": "integer"}'))
    from {{ stored('unedited_rows') }}
    where table_name = 'events'
),

kin as (
    select unnest([event_id, story_id]) as id
    from made
    where coalesce((select id from {{ stored('merged_ids') }} where old_id = $id), $id) in (event_id, story_id)
)

select edit_id
from {{ stored('edits') }}
where action = 'hide' and list_has_any(ids, (select list(id) from kin))
order by edit_id desc
limit 1
