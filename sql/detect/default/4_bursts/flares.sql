-- One row per common term and day on which it is far above what is usual for some spells only, from the first such spell
-- to the last that is still raised. What is said at that time of every day, such as a greeting, is usual then,
-- and so is a weekly habit on its day.
{% from 'macros/bursts.sql' import explained, language_trust with context %}
{% from 'macros/surprise.sql' import exact, surprise %}
{% set bursts = tuning.bursts %}
with sizes as (
    select day, spell, words, sum(words) over (partition by spell) as all_words
    from {{ ref('spell_sizes') }}
    {% if windowed %}
    where day in (select day from {{ ref('changed_days') }} where in_window) -- of other days, it has only the posts of events
    {% endif %}
),

times_of_day as (
    select term_key, spell, sum(weight) as all_uses
    from {{ ref('term_spells') }}
    where day in (select day from sizes)
    group by term_key, spell
),

compared as (
    select
        term_key,
        day,
        spell,
        spells.weight,
        total,
        sizes.words * greatest(
            days.expected / days.words,
            (1 - {{ language_trust(bursts.language_days) }}) * (all_uses - spells.weight + 1) / (all_words - sizes.words + 1)
        ) as expected
    from (select * from {{ ref('term_spells') }} where weight >= {{ bursts.common_uses }}) as spells
    join {{ ref('expected_uses') }} as days using (term_key, day)
    join times_of_day using (term_key, spell)
    join sizes using (day, spell)
    where not is_habit
),

raised as (
    select
        *,
        min(case when {{ surprise('weight', 'expected') }} > {{ bursts.least_flare_surprise }} then spell end) over (partition by term_key, day) as first_spell
    from compared
    where 1 - {{ explained() }} > {{ bursts.least_lift }}
),

summed as (
    select term_key, day, first_spell, max(spell) as last_spell, sum(weight) as weight, sum({{ exact('expected') }}) as expected, total
    from raised
    anti join {{ ref('lifted_days') }} using (term_key, day)
    where spell >= first_spell
    group by term_key, day, first_spell, total
)

select term_key, day, first_spell, last_spell, weight, expected, expected as doubted, {{ exact('1 - ' ~ explained()) }} as lift, total
from summed
