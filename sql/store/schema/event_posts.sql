-- One row per post that belongs to an event. A post is in one event at most.
create table {{ this }} (
    event_id integer, -- The event.
    post_id varchar, -- The post.
    score double -- How well the post fits the event, from 0 to 1.
)
