-- One row per post that was read and place that it names, among the places with a position that its event's panel names.
with mentions as (
    select distinct event_id, post_id, "at", name, named.lat, named.lon
    from {{ ref('known_entities') }}
    join {{ ref('read_members') }} using (post_id)
    join {{ ref('shown_names') }} as named using (event_id, kind, name)
    where kind = 'location' and named.lat is not null
),

places as (
    select name, lat, lon, row_number() over (order by count(*) desc, name, lat, lon) - 1 as place
    from mentions
    group by name, lat, lon
    having count(*) > 1  -- a single mention is too often a mistake
    qualify place < $most_places
)

from mentions join places using (name, lat, lon)
