-- One row per post and label that the user gave it. No label says that it is about no event.
{% import 'macros/groups.sql' as groups with context %}
{% if records %}
select distinct
    -- A spreadsheet or a data frame may have made decimals of whole numbers.
    regexp_replace(trim(cast(field_0 as varchar)), '^(\d+)\.0$', '\1') as id,
    nullif(trim(cast(field_1 as varchar)), '') as label,
    'line ' || line || ', ' || problem as problem
from {{ records }}
{% else %}
select id, {{ groups.value() }} as label, null as problem from {{ ref('posts') }}, {{ groups.fields() }}
{% endif %}
