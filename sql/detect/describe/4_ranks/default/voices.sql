-- One row per event: how many independent voices it has, and the share of them that are reposts. An author's further posts
-- count for less and less. A day's posts count as on a typical day, so that it gains nothing if the collector gathered more.
{% import 'macros/blocks.sql' as blocks with context %}
{% from 'macros/surprise.sql' import exact %}
with by_author as (
    select
        members.group_id,
        sum(weight) as weight,
        sum(weight * day_factor) as evened,
        sum(case when is_repost then weight else 0 end) as reposts
    from {{ ref('member_posts') }} as members
    join (select post, weight, day from {{ ref('weighted_posts') }}) as facts using (post)
    join {{ ref('day_factors') }} using (day)
    group by members.group_id, coalesce(author, post)
),

summed as (
    select
        group_id,
        sum({{ exact('least(weight, 1 + ln(greatest(weight, 1)))') }}) as heard,
        sum(evened) / sum(weight) as factor,
        sum(reposts) / sum(weight) as repost_share
    from by_author
    group by group_id
)

-- A few voices in a quiet week are too little to scale up.
select
    group_id,
    heard * case when factor > 1 then pow(factor, heard / (heard + {{ tuning.ranks.few_voices }})) else factor end as voices,
    repost_share
from summed
