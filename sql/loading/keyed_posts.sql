-- One row per mapped record, with its id as text: NULL if it has none, or none that kept its digits.
{% from 'macros/reading.sql' import unpadded %}
{% set type = types.get('id') %}
{% if not type %}
select *, null::varchar as id
{% elif 'INT' in type %}
select * replace (id::varchar as id)
{% elif type in ('DOUBLE', 'FLOAT') %}
select * replace (
    case when abs(id) < {{ 2 ** (53 if type == 'DOUBLE' else 24) }} then regexp_replace(id::varchar, '\.0$', '') end as id
)
{% else %}
-- 1.23457E+18 is what a spreadsheet leaves of an id.
select * replace (case
    when suffix(id::varchar, '.0') and regexp_full_match(id::varchar, '\d+\.0') then (id::varchar)[:-3]
    when not regexp_full_match(id::varchar, ' *(?:|\d[.,]\d+[eE]\+?\d+|\d[eE]\+\d+|NA|N/A|NaN|nan|None|NULL|null) *')
        then {{ unpadded('id::varchar') }}
end as id)
{% endif %}
from {{ ref('mapped_posts') }}
