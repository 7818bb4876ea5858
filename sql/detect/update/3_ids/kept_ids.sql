-- `found_ids`, with the ids that events and stories had before. New ones are numbered on from the last id ever used.
with ids as (
    select found_id, cast(coalesce(old_id, $last_id + sum(if(old_id is null, 1, 0)) over (order by found_id)) as integer) as id
    from (select distinct unnest([event_id, story_id]) as found_id from {{ ref('found_ids') }})
    left join (from {{ ref('id_claims') }} where keeps_id) using (found_id)
)

select found.* replace (events.id as event_id, stories.id as story_id), found.event_id as found_event_id, found.story_id as found_story_id
from {{ ref('found_ids') }} as found
join ids as events on events.found_id = event_id
join ids as stories on stories.found_id = story_id
