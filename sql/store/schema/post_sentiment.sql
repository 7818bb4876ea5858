-- One row per post: how it feels.
create table {{ this }} (
    post_id varchar, -- The post.
    label varchar, -- positive, neutral or negative; NULL if it cannot be judged.
    score double -- From -1, most negative, to 1, most positive.
)
