-- One row per event, as stored: those that were left alone and those that were found again, ranked together.
-- One that has lapsed is withdrawn if its usual rates explain all its posts.
with withdrawn as (
    select event_id from {{ ref('kept_ids') }} join {{ ref('usual_shares') }} using (group_id) where group_id < 0 and usual_share = 1
),

joined as (
    select * from {{ stored('events') }} anti join {{ ref('open_events') }} using (event_id)
    union all by name
    select *, event_id in (from withdrawn) as is_withdrawn from {{ ref('events') }}
)

select * replace (cast(row_number() over (order by is_withdrawn, score desc, rank, event_id) as integer) as rank)
from joined
order by rank
