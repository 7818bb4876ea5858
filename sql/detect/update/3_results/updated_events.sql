-- One row per event, as stored: those that were left alone and those that were found again, ranked together.
with joined as (
    select * from {{ stored('events') }} anti join {{ ref('open_events') }} using (event_id)
    union all by name
    select * from {{ ref('events') }}
)

select * replace (cast(row_number() over (order by score desc, rank, event_id) as integer) as rank)
from joined
order by rank
