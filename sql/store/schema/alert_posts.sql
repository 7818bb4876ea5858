-- One row per post that an alert rested on when it was raised.
create table {{ this }} (
    alert_id integer, -- The alert.
    post_id varchar, -- The post.
    fit double -- The share of the alert's keywords that it has, by weight.
)
