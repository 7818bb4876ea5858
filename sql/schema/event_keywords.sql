-- One row per keyword of an event's cluster.
create table {{ this }} (
    event_id integer, -- The event.
    keyword varchar, -- The keyword, as in keyword_index.
    block_start timestamp -- The block of its burst, in UTC.
)
