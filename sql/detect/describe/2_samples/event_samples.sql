-- One row per post of an event's sample: its share of the sample, and its words, each of them once.
select
    group_id,
    post_id,
    author,
    lot,
    weight / sum(weight) over (partition by group_id) as share,
    standing,
    list_filter(lead, lambda word, place: list_position(lead, word) = place) as words,
    lead
from {{ ref('describing_posts') }}
