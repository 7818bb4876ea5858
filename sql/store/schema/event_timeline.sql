-- One row per event and slot of time in which it has posts. A slot is a twelfth of a block.
create table {{ this }} (
    event_id integer, -- The event.
    slot_start timestamp, -- When the slot starts, in UTC.
    posts integer -- The event's posts in the slot.
)
