-- One row per alert of this round: a spark's first rare size, and each time that it has grown to several times that.
{% import 'macros/alerts.sql' as alerts with context %}
with firsts as (
    select spark, min(size) as first_size
    from {{ alerts.so_far('spark_sizes') }}
    where is_rare and spark not in (from {{ ref('habitual_sparks') }})
    group by spark
)

select
    (row_number() over (order by post, spark))::integer as alert,
    spark,
    post as last_post,
    reached_at as raised_at,
    if(size = first_size, 'new', 'grown') as kind
from {{ ref('spark_sizes') }}
join firsts using (spark)
where (reached_at > $after::timestamp or $after is null)
    and size >= first_size
    and size = first_size * pow({{ tuning.growth }}, round(log({{ tuning.growth }}, size / first_size)))
