-- At most one row: the event or story that an id leads to.
select id, kind, story_id, coalesce(short_title, title)
from (
    select event_id as id, 'event' as kind, story_id, title, short_title from {{ stored('events') }}
    union all
    select story_id, 'story', story_id, title, short_title from {{ stored('stories') }}
)
where id = coalesce((select id from {{ stored('merged_ids') }} where old_id = $id), $id)
