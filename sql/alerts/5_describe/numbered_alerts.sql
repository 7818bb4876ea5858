-- One row per alert of this round, as it is stored. One that is stored already keeps its id.
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import surprise %}
with rates as (
    select spark, any_value(start) as start, min(usual_rate) filter (is_leading) as usual_rate
    from {{ alerts.so_far('spark_terms') }}
    group by spark
),

raised as (
    select
        * exclude (start, usual_rate, keywords),
        coalesce(keywords, []) as keywords,
        usual_rate * (last_post - start + 1) as expected
    from {{ ref('raised_alerts') }}
    join {{ ref('described_alerts') }} using (alert)
    join rates using (spark)
    left join {{ ref('alert_keywords') }} using (spark)
),

earlier as (
    select kind, raised_at, started_at, keywords, min(alert_id) as alert_id from {{ stored('alerts') }} group by all
),

numbered as (
    select
        raised.*,
        coalesce(earlier.alert_id, $last_id + cast(sum(if(earlier.alert_id is null, 1, 0)) over (order by alert) as bigint)) as alert_id
    from raised
    left join earlier using (kind, raised_at, started_at, keywords)
)

select
    * exclude (spark, last_post, expected),
    case when kind = 'grown' then coalesce(
        min(alert_id) filter (kind = 'new') over (partition by spark),
        (
            select min(alert_id) from earlier
            where earlier.kind = 'new' and earlier.started_at = numbered.started_at and earlier.keywords = numbered.keywords
        )
    ) end as follows,
    round(expected, 2) as expected_posts,
    round({{ surprise('posts', 'expected') }}, 1) as score
from numbered
