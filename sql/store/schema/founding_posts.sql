-- One row per post that an event had when its id was first shown, by which update keeps the id on its subject.
create table {{ this }} (
    event_id integer, -- The event. It has rows from the first update that looks at it again.
    post_id varchar -- The post.
)
