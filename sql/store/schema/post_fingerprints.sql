-- One row per post as it was last seen, by which posts that have changed or gone are noticed.
create table {{ this }} (
    id_hash ubigint, -- A hash of its id.
    fingerprint ubigint -- A hash of its id, time, author and text.
)
