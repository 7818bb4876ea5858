-- One row per post of the events that a correction now applies to, as `edit_posts` stores it.
select edit_id, is_into, post_id
from (select unnest(cast($listings as struct(edit_id integer, is_into boolean, event_id integer)[]), recursive := true))
join {{ stored('event_posts') }} using (event_id)
