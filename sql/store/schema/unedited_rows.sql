-- One row per row of a result table that corrections have replaced, as the method made it.
create table {{ this }} (
    table_name varchar, -- The result table.
    event_id integer, -- The event, in a table of which only the corrected events' rows are set aside.
    content json -- The row.
)
