-- One row per group: the most surprising of its bursts, and the share of its terms' uses that their usual rates would have given.
-- The usual rate is itself a count, unless it is the language's, so the day is set against the `others` that it was counted on.
-- More days and more words give chance more tries.
{% from 'macros/bursts.sql' import language_trust with context %}
{% set events = tuning.events %}
with counted as (
    select
        group_id,
        uses,
        bursts.*,
        least(weight, uses + doubted) as today,
        (days.era_words - words + 1) / (words + 1) / (1 + 1e-6 - {{ language_trust(events.language_days) }}) as others,
        greatest(doubted * others - 0.5, 1e-6) as elsewhere,
        (today + elsewhere) / (1 + others) as even
    from {{ ref('settled_bursts') }}
    join {{ ref('term_bursts') }} as bursts using (burst)
    join {{ ref('days') }} as days using (day)
)

select
    group_id,
    max(
        today * ln(today / even) + elsewhere * ln(elsewhere / others / even)
        - ln($file_days * greatest(era_words / {{ events.small_file_words }}, 1))
        - {{ events.language_doubt }} * {{ language_trust(events.language_days) }}
    ) filter (weight >= $min_rise * expected and today > doubted) as surprise,
    round(sum(uses * uses * salience * expected / weight) / sum(uses * uses * salience), 6) as usual_share
from counted
group by group_id
