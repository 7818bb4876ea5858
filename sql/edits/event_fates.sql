-- One row per event that corrections change: the event and story that have its posts now, which are NULL if it is hidden.
select unnest(cast($fates as struct(event_id integer, new_event_id integer, new_story_id integer)[]), recursive := true)
