-- One row per tagged spelling that is read as a location, with the key to look up.
-- Unless they are listed themselves, "northern Italy" counts as Italy and "Brisbane Airport" as Brisbane.
{% from 'macros/entities.sql' import name_key %}
{% set side = '(?:north|south|east|west|-)+(?:ern)?|central|greater|downtown' %}
{% set part = 'area|region|city cent(?:re|er)|(?:international )?airport|harbou?r|river|creek|zoo|cathedral' %}
{% set least_fame = 250000 %}
with names as (
    select
        *,
        regexp_replace(spelling, '(?i)^(?:(?:{{ side }}) )+|(?: (?:{{ part }})|-wide)$', '', 'g') as inner_spelling,
        {{ name_key('inner_spelling') }} as inner_key,
        key not in (select key from {{ ref('well_known_places') }})
            and inner_key in (select key from {{ ref('well_known_places') }} where fame >= {{ least_fame }}) as is_part
    from {{ ref('name_readings') }}
    where kind = 'location'
)

select
    tagged_spelling,
    tagged_kind,
    case when is_part then inner_key else key end as key,
    case when is_part then inner_spelling else spelling end as spelling,
    uses
from names
