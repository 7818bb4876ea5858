-- One row per spark with an alert in this round: its keywords in words. A word that is in a pair is not said again.
{% import 'macros/alerts.sql' as alerts with context %}
with said as (
    select spark, {{ alerts.words_of('text') }} as words
    from {{ alerts.so_far('followers') }}
    semi join {{ ref('raised_alerts') }} using (spark)
    join {{ stored('posts') }} using (id)
    where post <= spark
),

spelled as (
    select distinct spark, first, second, is_leading, weight
    from ({{ alerts.terms_of('said', 'spark') }})
    join {{ alerts.so_far('spark_terms') }} using (spark)
    where term = {{ alerts.term('first', 'second') }}
)

select
    spark,
    list(concat_ws(' ', first, second) order by is_leading desc, weight desc, first, second)[:{{ tuning.keywords }}] as keywords
from spelled
where second is not null
    or (spark, first) not in (select (spark, unnest([first, second])) from spelled where second is not null)
group by spark
