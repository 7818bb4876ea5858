-- One row per candidate place and area around it: its country, its region and its square of the map.
-- `part` is how much of what is said about the area is about the place, going by its people.
{% from 'macros/entities.sql' import areas_around %}
{% set people_in_square = 2e6 %}
with areas as (
    select
        key,
        place_id,
        prior,
        fame,
        people,
        unnest({{ areas_around() }}) as area_id,
        unnest([country_people, region_people, {{ people_in_square }}]) as area_people
    from {{ ref('place_candidates') }}
)

select key, place_id, prior, fame, area_id, area_people, least(people / area_people, 1) as part
from areas
where area_id is not null
