-- One row per post and key, by which a new post finds the few old ones that it could repeat.
create table {{ this }} (
    post_id varchar, -- A post that has been compared.
    key ubigint, -- A hash of some of its cleaned words; NULL if cleaning left nothing.
    opening ubigint, -- A hash of the first three of those words, if they open the post or an early clause.
    is_short_cut boolean -- Whether it is cut off so soon that any post with the opening could be its whole.
)
