-- One row per term and weekday on which it is up in most weeks: its rate then. A habit is usual, and no burst.
{% if windowed %}
select term_key, 0 as era, weekday, habit_rate from {{ stored('usual_habits') }} join {{ ref('terms') }} using (term)
{% else %}
select term_key, era, day % 7 as weekday, quantile_disc(weight / words, 0.5) as habit_rate
from {{ ref('term_days') }}
join {{ ref('days') }} using (day)
join {{ ref('term_totals') }} using (term_key, era)
where weekdays >= {{ tuning.bursts.habit_weeks }} and weight >= 2 and weight / words > {{ tuning.bursts.habit_rise }} * calm_total / era_words
group by term_key, era, day % 7
having count(*) >= greatest({{ tuning.bursts.habit_share }} * any_value(weekdays), {{ tuning.bursts.habit_weeks }})
{% endif %}
