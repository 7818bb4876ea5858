-- One row per post and opening, by which a new post finds the few old ones that it could repeat.
create table {{ this }} (
    post_id varchar, -- A post that has been compared.
    opening ubigint -- A hash of three cleaned words at or near its start; NULL if cleaning left nothing.
)
