-- One row per term and block of `counts`: the weight that the term was expected to have there.
-- That is its rate in the other blocks of the era, with its own bursts cut down so that a peak does not hide the days after it.
{% from 'macros/surprise.sql' import exact %}
with counts as (
    select term, era, block, weight, words, phase, phase_blocks, all_words, all_posts
    from {{ counts }} as counts
    join {{ ref('block_weights') }} using (block)
),

plain as (
    select
        term,
        era,
        sum(weight) as total,
        sum(weight) / any_value(all_words) as rate,
        -- A file of one event has no ordinary times to compare its main words with.
        $is_one_event and sum(weight) >= greatest(0.3 * any_value(all_posts), 10) as is_theme
    from counts
    group by term, era
),

calmer as (
    select term, era, sum({{ exact('least(weight, 1.8 * rate * words + 1)') }}) / any_value(all_words) as rate
    from counts
    join plain using (term, era)
    group by term, era
),

capped as (
    select counts.*, {{ exact('least(weight, 1.8 * rate * words + 1)') }} as calm_weight, weight > 1.5 * rate * words as is_up
    from counts
    join calmer using (term, era)
),

calm as (
    select term, era, sum(calm_weight) as calm_total from capped group by term, era
),

-- A habit is up at the same time on most days, or on the same day of most weeks.
habits as (
    select term, era, phase, quantile_disc(weight / words, 0.5) as habit_rate
    from capped
    where is_up and phase_blocks >= 3 and weight >= 2
    group by term, era, phase
    having count(*) >= greatest(0.6 * any_value(phase_blocks), 3)
)

select
    term,
    block,
    weight,
    total,
    is_theme,
    case
        when is_theme then 0.1 * words * plain.rate
        else words * greatest((calm_total - calm_weight + 0.5) / (all_words - words + 1), coalesce(habit_rate, 0))
    end as expected
from capped
join plain using (term, era)
join calm using (term, era)
left join habits using (term, era, phase)
