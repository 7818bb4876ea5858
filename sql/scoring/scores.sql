-- One row: how well the events agree with the labels.
with majorities as (
    select count(*) as detected, count(label) as true_to_one, count(distinct label) as found from {{ ref('event_majorities') }}
)

select
    (select round(avg(f1), 3) from {{ ref('label_matches') }}) as f1,
    (select round(avg(ari), 3) + 0 from {{ ref('agreement') }}) as ari,
    (select round(avg(ami), 3) + 0 from {{ ref('agreement') }}) as ami,
    (select count(*) from {{ ref('label_matches') }}) as true_events,
    detected,
    found,
    round(true_to_one / greatest(detected, 1), 3) as precision,
    round((true_to_one - found) / greatest(true_to_one, 1), 3) as duplicate_rate,
    (select count(*) from {{ ref('scored_posts') }}) as posts,
    (select count(label) from {{ ref('scored_posts') }}) as labelled_posts
from majorities
