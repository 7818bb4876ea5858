-- One row per block of time that has posts; a block that is not listed has none.
create table {{ this }} (
    block_start timestamp, -- When the block starts, in UTC.
    block_end timestamp, -- When the next block starts, in UTC.
    posts integer, -- Posts in the block.
    frequent_keywords integer -- Keywords that are frequent in the block.
)
