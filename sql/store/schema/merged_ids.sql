-- One row per event or story that `update` found to be part of another.
create table {{ this }} (
    old_id integer, -- The id that it had, which is never used again.
    id integer -- The event or story that has its posts now.
)
