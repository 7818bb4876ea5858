-- One row per spark that grows in this round and is a habit: one with most of its keywords came at that hour on an earlier day.
{# A term's usual rate cannot show this for a weekly programme, nor where the memory is shorter than a day. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import exact %}
with pairs as (
    select later.spark, earlier.spark as habit, later.weight, epoch(later.sparked_at - earlier.sparked_at) / 3600 as hours
    from {{ alerts.so_far('spark_terms') }} as later
    semi join {{ ref('spark_sizes') }} using (spark)
    join {{ alerts.so_far('spark_terms') }} as earlier using (term)
)

select distinct spark
from pairs
where round(hours / 24) between 1 and {{ tuning.budget_days }} and abs(hours - 24 * round(hours / 24)) <= {{ tuning.habit_hours }}
group by spark, habit
having sum({{ exact('weight') }}) >= {{ tuning.habit_share }}
