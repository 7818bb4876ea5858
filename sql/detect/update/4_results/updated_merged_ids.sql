-- One row per id that is no longer in use, as stored. Each leads straight to the event or story that has most of its posts,
-- or to nothing if no event has any of them.
with in_use as (
    select unnest([event_id, story_id]) as id from {{ ref('updated_events') }}
),

successors as (
    select distinct unnest([found_event_id, found_story_id]) as found_id, unnest([event_id, story_id]) as id from {{ ref('kept_ids') }}
),

retired as (
    select old_id, id
    from (select distinct unnest([event_id, story_id]) as old_id from {{ ref('open_events') }})
    left join {{ ref('id_claims') }} using (old_id)
    left join successors using (found_id)
    where old_id not in (from in_use)
)

select earlier.old_id, if(retired.old_id is null, earlier.id, retired.id) as id
from {{ stored('merged_ids') }} as earlier
left join retired on retired.old_id = earlier.id
union all
from retired
order by old_id
