-- One row per tagged spelling that is read as a location, with the key to look up. "northern Italy" is in Italy.
{% from 'macros/entities.sql' import name_key %}
{% set side = '(?:north|south|east|west|-)+(?:ern)?|central|greater|downtown' %}
with names as (
    select
        *,
        regexp_replace(spelling, '(?i)^(?:(?:{{ side }}) )+| (?:area|region)$', '', 'g') as inner_spelling,
        {{ name_key('inner_spelling') }} as inner_key,
        key not in (select key from read_parquet($gazetteer) where is_well_known)
            and inner_key in (select key from read_parquet($gazetteer) where is_well_known) as is_part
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
