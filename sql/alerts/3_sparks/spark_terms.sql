-- One row per spark and keyword: a term that many of its posts have, and few others. Their weights add up to 1.
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import exact %}
with sparks as (
    select spark, min(post) as start, count(*) as posts from {{ ref('spark_posts') }} group by spark
),

shared as (
    select spark, term, count(distinct post) as posts_with_term, min(lately) - 1 as uses_before
    from {{ ref('spark_posts') }}
    join {{ alerts.uses() }} using (post)
    group by spark, term
),

rated as (
    select
        spark,
        start,
        term,
        posts_with_term / posts as share,
        {{ alerts.usual_rate('uses_before', 'start', alerts.prior_posts('spark')) }} as usual_rate,
        (spark, term) in (select (burst, term) from {{ ref('burst_posts') }} where is_leading) as is_leading,
        {{ exact('share * ln(1 + 1 / usual_rate)') }} as weight
    from shared
    join sparks using (spark)
    left join (select distinct * from {{ alerts.so_far('term_priors') }}) using (term)
    where share >= {{ tuning.key_share }}
)

select
    spark, created_at as sparked_at, start, term, is_leading, usual_rate,
    weight / sum(weight) over (partition by spark) as weight
from rated
join {{ ref('heard_posts') }} on post = spark
where is_leading or share >= {{ tuning.least_rise }} * usual_rate
