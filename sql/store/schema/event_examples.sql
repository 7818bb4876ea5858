-- One row per representative post of an event. An event's examples differ from each other.
create table {{ this }} (
    event_id integer, -- The event.
    example integer, -- 1 is the most typical post.
    post_id varchar -- The post.
)
