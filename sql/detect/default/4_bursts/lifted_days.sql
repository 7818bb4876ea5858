-- One row per term and day on which it is well above what is usual. `lift` is the share of its uses that the usual rate,
-- with a margin for chance, does not explain. The days on either side can vouch for a term that is used only once or twice.
{% from 'macros/bursts.sql' import explained %}
{% from 'macros/surprise.sql' import exact %}
{% set bursts = tuning.bursts %}
with raised as (
    select * from {{ ref('expected_uses') }} where weight * (1 - {{ bursts.least_lift }}) > expected
),

widened as (
    select
        own.*,
        own.weight + {{ bursts.neighbour_weight }} * (coalesce(before.weight, 0) + coalesce(after.weight, 0)) as wide_weight,
        own.expected * (1 + {{ bursts.neighbour_weight }} * (coalesce(day_before.words, 0) + coalesce(day_after.words, 0)) / own.words) as wide_expected
    from raised as own
    left join raised as before on before.term_key = own.term_key and before.day = own.day - 1
    left join raised as after on after.term_key = own.term_key and after.day = own.day + 1
    left join {{ ref('days') }} as day_before on day_before.day = own.day - 1
    left join {{ ref('days') }} as day_after on day_after.day = own.day + 1
),

lifted as (
    select
        *,
        {{ exact('1 - least(%s, greatest(%s, expected / weight))' % (explained(), explained('wide_weight', 'wide_expected'))) }} as lift
    from widened
)

select term_key, day, 0 as first_spell, {{ 24 // bursts.spell_hours - 1 }} as last_spell, weight, expected, doubted, lift, total
from lifted
where lift > {{ bursts.least_lift }}
