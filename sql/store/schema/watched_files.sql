-- One row per file that watch has read. Delete a row to have its file read again.
create table {{ this }} (
    path varchar, -- The file.
    size bigint, -- Its size when it was read.
    modified bigint, -- When it had last changed, in nanoseconds since 1970.
    bytes_read bigint, -- Less than its size while its last record is unfinished.
    lines_read bigint, -- Lines in those bytes.
    fingerprint varchar -- A hash of the last of those bytes, which tells a longer file from another one.
)
