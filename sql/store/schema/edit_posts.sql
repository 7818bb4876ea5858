-- One row per correction and post of what it corrects. By these it finds its event again when the ids change.
create table {{ this }} (
    edit_id integer, -- The correction.
    is_into boolean, -- Whether the post is of what a merge leads into.
    post_id varchar -- The post.
)
