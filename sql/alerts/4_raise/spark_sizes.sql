-- One row per spark and number of voices that it reaches in this round. A size is rare if few sparks of the past
-- days reached it while they were new: no more than the alerts that are wanted for those days.
{% import 'macros/alerts.sql' as alerts with context %}
with voices as (
    select spark, sparked_at, min(post) as post, min_by(created_at, post) as created_at,
        if(min_by(has_only_tags, post), {{ tuning.tag_weight }}::double, 1) as weight, min_by(is_occasion, post) as is_occasion
    from {{ alerts.so_far('followers') }}
    where is_close and not is_echo and spark in (select spark from {{ ref('followers') }})
        and spark not in (from {{ alerts.so_far('repeated_sparks') }})
    group by spark, sparked_at, voice
),

counted as (
    select *, sum(weight) over so_far as total, avg(is_occasion::integer) over so_far as occasion_share
    from voices
    window so_far as (partition by spark order by post)
    qualify floor(total) > floor(total - weight)
),

reached as (
    select
        spark,
        floor(total)::integer as size,
        greatest(voices.post, spark) as post,
        if(voices.post > spark, created_at, sparked_at) as reached_at,
        reached_at - sparked_at <= interval {{ tuning.new_hours }} hour and occasion_share < {{ tuning.occasion_share }} as is_fresh,
        size >= greatest(max(size) filter (voices.post <= spark) over (partition by spark), {{ tuning.fewest_voices }}) as is_lit
    from counted as voices
    qualify greatest(voices.post, spark) >= $first
),

compared as (
    select
        *,
        count(*) filter (is_fresh) over lately as sparks,
        epoch(reached_at - min(reached_at) over lately) / 86400 as days
    from (
        from reached
        {% if past %}
        union all by name
        select * exclude (is_rare) from {{ past.spark_sizes }} where size in (select size from reached)
        {% endif %}
    )
    window lately as (partition by size order by reached_at range interval {{ tuning.budget_days }} day preceding)
)

select
    * exclude (sparks, days),
    is_fresh and is_lit and sparks <= greatest($per_day * greatest(days, {{ tuning.fewest_days }}), 1) as is_rare
from compared
where post >= $first
