-- One row per event, unmistakable place that it names (a voice) and area around that, with the voice's share.
-- Event 0 is the whole collection, where the posts' own positions and the places already stored count too.
{% from 'macros/entities.sql' import areas_around, square %}
{% set power = 0.75 %}
{% set doubt = 3 %}{# so that a handful of names settles little #}
with anchors as (
    select key, area_id from {{ ref('place_areas') }} where prior >= 0.9 and fame >= 50000
),

uses as (
    select coalesce(event_id, 0) as event_id, key, sum(uses) as uses
    from {{ ref('place_settings') }}
    semi join anchors using (key)
    group by grouping sets ((key), (key, event_id))
    having event_id is distinct from 0
),

stored_places as (
    select name, uses, unnest({{ areas_around() }}) as area_id
    from read_parquet($places)
    join (select name, uses from {{ ref('known_names') }} where lat is not null) using (name)
),

-- A voice grows slower than its uses, so that no one name outweighs the rest.
voices as (
    select event_id, key as voice, area_id, (uses ** {{ power }})::decimal(12, 3) as weight from uses join anchors using (key)
    union all
    select 0, name, area_id, (uses ** {{ power }})::decimal(12, 3) from stored_places where area_id is not null
    union all
    select 0, area_id::varchar, area_id, (count(*) ** {{ power }})::decimal(12, 3)
    from (select {{ square('lat', 'lon') }} as area_id from {{ ref('posts') }} where lat is not null and lon is not null)
    group by area_id
),

totals as (
    select event_id, sum(weight) + {{ doubt }} as total
    from (select distinct event_id, voice, weight from voices)
    group by event_id
)

select event_id, voice, area_id, sum(weight) / total as share, sum(sum(weight)) over (partition by event_id, area_id) / total as area_share
from voices
join totals using (event_id)
group by event_id, voice, area_id, total
