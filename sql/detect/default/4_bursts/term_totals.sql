-- One row per term and era: its weighted uses, and its calm total, in which its own peaks are cut down so that they do
-- not hide the days around them. An update starts from the stored rates, which leave out the last day as it may be unfinished.
{% from 'macros/bursts.sql' import calm with context %}
with counts as (
    select term_key, era, day, words, era_words, counted_words, weight as seen, case when is_counted then 0 else weight end as weight
    from {{ ref('term_days') }}
    join {{ ref('days') }} using (day)
),

plain as (
    select term_key, era, sum(weight) as total, sum(seen) as seen, any_value(counted_words) as counted_words from counts group by term_key, era
),

known as (
    {% if windowed %}
    select term_key, era, greatest(total + coalesce(rate, 0) * counted_words, seen) as total, coalesce(calm_rate, 0) * counted_words as counted_calm
    from plain
    join {{ ref('terms') }} using (term_key)
    left join {{ stored('usual_rates') }} using (term)
    {% else %}
    select term_key, era, total, 0 as counted_calm from plain
    {% endif %}
)

select
    term_key,
    era,
    total,
    counted_calm + sum({{ calm('weight') }}) as calm_total,
    sum(case when day = $last_day then weight else 0 end) as last_weight,
    sum(case when day = $last_day then {{ calm('weight') }} else 0 end) as last_calm
from counts
join known using (term_key, era)
group by term_key, era, total, counted_calm
