-- One row per event or story whose id `update` has taken out of use.
create table {{ this }} (
    old_id integer, -- The id that it had, which is never used again.
    id integer -- The event or story that has its posts now; NULL if they were deleted.
)
