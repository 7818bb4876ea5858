-- One row per post that repeats a kept one.
create table {{ this }} (
    post_id varchar, -- The repeat.
    kept_id varchar, -- The post that is kept, which is never a repeat itself.
    similarity double -- The measure's value for their cleaned texts, from 0 to 1.
)
