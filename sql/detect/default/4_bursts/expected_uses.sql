-- One row per term and day on which it is well above its usual rate, or is common: its uses, and those that were expected.
-- `doubted` is what was expected with less trust in the language.
{% from 'macros/bursts.sql' import calm, usual_rate with context %}
with rated as (
    select
        counts.term_key,
        counts.day,
        weight,
        words,
        total,
        language_rate,
        habit_rate is not null as is_habit,
        greatest((greatest(calm_total - {{ calm('weight') }}, 0) + 0.5) / (era_words - words + 1), coalesce(habit_rate, 0)) as file_rate
    from {{ ref('term_days') }} as counts
    join {{ ref('days') }} as days on days.day = counts.day
    join {{ ref('terms') }} as terms on terms.term_key = counts.term_key
    join {{ ref('term_totals') }} as totals on totals.term_key = counts.term_key and totals.era = days.era
    left join {{ ref('weekly_habits') }} as habits
        on habits.term_key = counts.term_key and habits.era = days.era and weekday = counts.day % 7
),

compared as (
    select *, words * {{ usual_rate(tuning.bursts.language_days) }} as expected from rated
)

select term_key, day, weight, words, total, is_habit, expected, words * {{ usual_rate(tuning.events.language_days) }} as doubted
from compared
where weight * (1 - {{ tuning.bursts.least_lift }}) > expected or least(weight, expected) >= {{ tuning.bursts.common_uses }}
