-- One row per spark and post about it, from the spark's first post on. A close one has a leading term or most keywords.
{# Joining by stretches of posts too keeps the work in proportion to the stream's length. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import exact %}
with hours as (
    select date_trunc('hour', created_at) as hour, max(max(post)) over (order by hour) as last_post
    from {{ ref('heard_posts') }}
    group by hour
),

keywords as materialized (
    select
        terms.*,
        least(last_post, spark + {{ tuning.follow_posts }}) as until,
        unnest(generate_series(start // {{ tuning.reach }}, until // {{ tuning.reach }})) as stretch
    from {{ alerts.so_far('spark_terms') }} as terms
    asof join hours on sparked_at + interval {{ tuning.follow_hours }} hour >= hour
    where spark >= $first - {{ tuning.follow_posts }}
),

found as (
    select distinct spark, sparked_at, post, keywords.term, is_leading, weight, usual_rate
    from keywords
    join {{ alerts.so_far('term_uses') }} as uses on uses.term = keywords.term and post // {{ tuning.reach }} = stretch
    where post between start and until and greatest(post, spark) >= $first
),

fitting as (
    select spark, sparked_at, post, least(sum({{ exact('weight') }}), 1) as fit,
        bool_or(is_leading) or fit >= {{ tuning.fit }} as is_close,
        bool_and(is_tag is not null) as has_only_tags
    from found
    left join (select *, true as is_tag from {{ alerts.so_far('tag_uses') }}) using (term, post)
    group by spark, sparked_at, post
    having is_close or fit >= {{ tuning.soon_near }} and sum({{ exact('-ln(usual_rate)') }}) >= {{ tuning.near_rarity }}
)

select
    spark, sparked_at, post, id, created_at, voice, fit, is_close, has_only_tags,
    post in (from {{ alerts.so_far('echoes') }}) as is_echo,
    is_close and regexp_matches(text, $occasion) as is_occasion
from fitting
join {{ alerts.so_far('heard_posts') }} using (post)
left join (select id, text from {{ stored('posts') }}) using (id)
where created_at - sparked_at <= interval {{ tuning.follow_hours }} hour
    and (is_close or fit >= {{ tuning.near }} or created_at - sparked_at <= interval {{ tuning.soon_minutes }} minute)
