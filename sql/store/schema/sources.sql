-- One row per file, data frame or service that posts were loaded from, and per folder that has options.
create table {{ this }} (
    source_id integer, -- Its number, from 1.
    name varchar, -- A file's or folder's full path, or else what it was.
    options json, -- The options that it was read with, which apply whenever it is read again.
    date_order varchar, -- The order that its dates showed, if they needed one.
    size bigint, -- A file's bytes when it was last read.
    opening varchar, -- A hash of the first of those, which tells a longer file from another one.
    stamp varchar, -- Its size and times then, by which update knows that it need not be read again.
    loaded_at timestamp -- When it was last read, in UTC.
)
