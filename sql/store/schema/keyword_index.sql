-- One row per keyword and block in which it is frequent or, by the default method, is a keyword of an event: the increase lists of equation 2.
create table {{ this }} (
    keyword varchar, -- A bigram, or a word with --unigrams.
    block_start timestamp, -- When the block starts, in UTC.
    frequency integer, -- Its count in this block.
    increase integer, -- That count less its count in the block before.
    is_trivial boolean -- True if the keyword has no high increase in any block, and is in no event.
)
