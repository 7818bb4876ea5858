-- One row per term of a large database: how often it is used, so that update need not read the earlier posts again.
create table {{ this }} (
    term varchar, -- The stem of a word.
    rate double, -- Its uses per word of the posts.
    calm_rate double -- The same with its peaks cut down.
)
