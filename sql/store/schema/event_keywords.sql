-- One row per keyword of an event's cluster.
create table {{ this }} (
    event_id integer, -- The event.
    keyword varchar, -- A keyword of keyword_index or, with the default method, also a single word.
    block_start timestamp -- The block of its burst, in UTC.
)
