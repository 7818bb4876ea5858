-- One row per keyword of an event and block in which it counts for the event.
create table {{ this }} (
    event_id integer, -- The event.
    keyword varchar, -- A keyword of keyword_index or, with the default method, also a single word.
    block_start timestamp -- When the block starts, in UTC.
)
