-- One row per term and day on which it is well above what is usual. `lift` is the share of its uses that the usual rate,
-- with a margin for chance, does not explain. The days on either side can vouch for a term that is used only once or twice.
{% from 'macros/bursts.sql' import calm, usual_rate with context %}
{% from 'macros/surprise.sql' import exact %}
with rated as (
    select
        counts.term_key,
        term,
        counts.day,
        weight,
        words,
        total,
        era_posts,
        era_words,
        language_rate,
        greatest((greatest(calm_total - {{ calm('weight') }}, 0) + 0.5) / (era_words - words + 1), coalesce(habit_rate, 0)) as file_rate
    from {{ ref('term_days') }} as counts
    join {{ ref('days') }} as days on days.day = counts.day
    join {{ ref('terms') }} as terms on terms.term_key = counts.term_key
    join {{ ref('term_totals') }} as totals on totals.term_key = counts.term_key and totals.era = days.era
    left join {{ ref('weekly_habits') }} as habits
        on habits.term_key = counts.term_key and habits.era = days.era and weekday = counts.day % 7
),

compared as materialized (
    select *, words * {{ usual_rate(tuning.bursts.language_days) }} as expected
    from rated
    where weight * (1 - {{ tuning.bursts.least_lift }}) > words * {{ usual_rate(tuning.bursts.language_days) }}
),

widened as (
    select
        own.*,
        own.weight + {{ tuning.bursts.neighbour_weight }} * (coalesce(before.weight, 0) + coalesce(after.weight, 0)) as wide_weight,
        own.expected * (1 + {{ tuning.bursts.neighbour_weight }} * (coalesce(day_before.words, 0) + coalesce(day_after.words, 0)) / own.words) as wide_expected
    from compared as own
    left join compared as before on before.term_key = own.term_key and before.day = own.day - 1
    left join compared as after on after.term_key = own.term_key and after.day = own.day + 1
    left join {{ ref('days') }} as day_before on day_before.day = own.day - 1
    left join {{ ref('days') }} as day_after on day_after.day = own.day + 1
),

lifted as (
    select
        *,
        {{ exact('1 - least((expected + sqrt(expected)) / weight, greatest((wide_expected + sqrt(wide_expected)) / wide_weight, expected / weight))') }} as lift
    from widened
)

select
    term_key,
    term,
    day,
    weight,
    expected,
    words * {{ usual_rate(tuning.events.language_days) }} as doubted,
    lift,
    total,
    era_posts,
    era_words
from lifted
where lift > {{ tuning.bursts.least_lift }}
