-- One row per event: what, when, where and how people felt.
with places as (
    select event_id, first(name order by posts desc, name) as place
    from {{ source('et', 'event_entities') }}
    where kind = 'location'
    group by event_id
)

select event_id, rank, title, started_at, events.posts, place, moods.label as mood
from {{ source('et', 'events') }} as events
left join {{ source('et', 'event_moods') }} as moods using (event_id)
left join places using (event_id)
