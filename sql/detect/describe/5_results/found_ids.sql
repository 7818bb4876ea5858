-- One row per group that has posts: its rank, and the ids that a first run gives. Stories are numbered after the events.
with ranked as (
    select group_id, story, score, cast(row_number() over (order by place) as integer) as rank
    from {{ ref('ranked_groups') }}
    semi join {{ ref('onsets') }} using (group_id)
),

stories as (
    select story, cast(row_number() over (order by round(sum(round(score, 2)), 2) desc, min(rank)) as integer) as story_rank
    from ranked
    group by story
)

select group_id, score, rank, rank as event_id, cast(count(*) over () + story_rank as integer) as story_id
from ranked
join stories using (story)
