-- One row per cluster that has posts: its rank and ids. Stories are numbered after the events.
with ranked as (
    select cluster, story, score, cast(row_number() over (order by place) as integer) as rank
    from {{ ref('clusters') }}
    semi join {{ ref('member_posts') }} using (cluster)
),

stories as (
    select story, cast(row_number() over (order by round(sum(round(score, 2)), 2) desc, min(rank)) as integer) as story_rank
    from ranked
    group by story
)

select cluster, score, rank, rank as event_id, cast(count(*) over () + story_rank as integer) as story_id
from ranked
join stories using (story)
