-- One row per event that has lapsed in an update: the share of its posts that usual rates explain. That is all of them,
-- unless many still share a burst. A window cannot judge an event that lies mostly outside it, so that one's share stays.
{% from 'macros/surprise.sql' import surprise %}
{% set update = tuning.update %}
with lapsed as materialized (
    select event_id, post, is_settled, count(*) over (partition by event_id) as posts
    from {{ ref('updated_members') }}
    join {{ ref('former_members') }} using (post)
    where group_id < 0
),

still_bursting as (
    select event_id
    from lapsed
    join {{ ref('burst_uses') }} using (post)
    join {{ ref('term_bursts') }} using (burst)
    where weight >= $min_rise * expected and {{ surprise('weight', 'doubted') }} > {{ update.least_lapsed_surprise }}
    group by event_id, term_id
    having count(*) >= {{ update.lapsed_term_share }} * any_value(posts)
)

select
    -event_id as group_id,
    case
        when settled_share >= 0.5 then least(expected_posts / posts, 1)
        when event_id in (from still_bursting) then {{ update.lapsed_usual_share }}
        else 1
    end as usual_share
from (select event_id, avg(is_settled::integer) as settled_share from lapsed group by event_id)
join {{ stored('events') }} using (event_id)
