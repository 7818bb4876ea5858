-- One row per keyword of an event and block in which it counts for the event: its busiest, and those in which it has several posts.
with blocks as (
    select group_id, block
    from {{ ref('event_slots') }}
    group by group_id, block
    qualify sum(posts) >= $min_frequency or row_number() over (partition by group_id order by sum(posts) desc, block) = 1
),

keywords as (
    select group_id, concat_ws(' ', word, next_word) as keyword, block, place
    from {{ ref('leading_keywords') }}
    join blocks using (group_id)
)

select group_id, keyword, block
from keywords
where place <= {{ tuning.ranks.stored_keywords }}
