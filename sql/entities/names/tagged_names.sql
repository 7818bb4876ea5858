-- One row per spelling and kind that is tagged, with its uses and the sum of their chances.
{% from 'macros/entities.sql' import name_key %}
select spelling, kind, {{ name_key('spelling') }} as key, count(*) as uses, sum(chance) as chances
from {{ ref('tagged_spans') }}
group by spelling, kind
