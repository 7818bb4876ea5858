-- One row per post that has been in a reported event, by which watch knows old news under a new id.
create table {{ this }} (
    post_id varchar -- The post.
)
