-- One row per post on the map, which has none of a hidden event. If too many have a position, the shown events' posts come first, then a sample.
{% import 'macros/dialect.sql' as dialect %}
select id as post_id, event_id
from {{ stored('posts') }}
left join {{ ref('shown_members') }} on post_id = id
where lat between -90 and 90 and lon between -180 and 180
    and (event_id is not null or id not in (
        select post_id from {{ stored('edit_posts') }} join {{ stored('edits') }} using (edit_id) where action = 'hide'
    ))
order by event_id is null, {{ dialect.draw('id') }}, id
limit $most_pins
