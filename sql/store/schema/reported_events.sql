-- One row per event that watch will not print again.
create table {{ this }} (
    event_id integer, -- The event.
    reported_at timestamp -- When it was printed, in UTC; NULL if it was known before watch began.
)
