-- One row per spark and keyword: a term that many of its posts have, and few others. Their weights add up to 1.
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import exact %}
with sparks as (
    select spark, min(post) as start, count(*) as posts from {{ ref('spark_posts') }} group by spark
),

shared as materialized (
    select spark, term, any_value(start) as start, count(distinct post) / any_value(posts) as share, min(post) as post
    from {{ ref('spark_posts') }}
    join sparks using (spark)
    join {{ alerts.so_far('term_uses') }} using (post)
    group by spark, term
    having share >= {{ tuning.key_share }}
),

counted as (
    select spark, term, start, share, {{ alerts.is_familiar('spark') }} as is_familiar, {{ alerts.lately() }} - 1 as uses_before
    from (
        select *, list_position(posts, post) as use
        from {{ '(%s)' % alerts.histories('shared') if past else ref('term_histories') }}
        join shared using (term)
    )
),

rated as (
    select
        spark,
        start,
        term,
        share,
        {{ alerts.usual_rate('uses_before', 'start', alerts.prior_posts('spark', 'start', 'prior_posts', 'is_familiar')) }} as usual_rate,
        (spark, term) in (select (burst, term) from {{ ref('burst_posts') }} where is_leading) as is_leading,
        {{ exact('share * ln(1 + 1 / usual_rate)') }} as weight
    from counted
    left join (select distinct * from {{ alerts.so_far('term_priors') }}) using (term)
)

select
    spark, created_at as sparked_at, start, term, is_leading, usual_rate,
    weight / sum(weight) over (partition by spark) as weight
from rated
join {{ ref('heard_posts') }} on post = spark
where is_leading or share >= {{ tuning.least_rise }} * usual_rate
