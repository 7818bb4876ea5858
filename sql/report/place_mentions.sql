-- One row per post that was read and place that it names, among the places with a position that its event's panel names.
-- Materialized, or DuckDB may first pair every mention of a place with every event that names it.
with naming as materialized (
    select distinct event_id, post_id, "at", kind, name
    from {{ ref('known_entities') }}
    join {{ ref('read_members') }} using (post_id)
    where kind = 'location'
),

mentions as (
    select event_id, post_id, "at", name, lat, lon
    from naming
    join {{ ref('shown_names') }} using (event_id, kind, name)
    where lat is not null
),

places as (
    select name, lat, lon, row_number() over (order by count(*) desc, name, lat, lon) - 1 as place
    from mentions
    group by name, lat, lon
    having count(*) > 1  -- a single mention is too often a mistake
    qualify place < $most_places
)

from mentions join places using (name, lat, lon)
