-- One row per record that could not be read.
create table {{ this }} (
    source varchar, -- The file or table.
    line bigint, -- Its line, row or record number there, from 1.
    reason varchar -- What is wrong with it.
)
