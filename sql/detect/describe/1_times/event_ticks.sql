-- One row per event and tick, a few minutes, in which it has posts. A good post fits nearly as well as its event's posts
-- do on average. Others count for less, and are the first only in a tick that has no good one.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/surprise.sql' import exact %}
with standards as (
    select group_id, {{ tuning.times.good_share }} * avg({{ exact('score') }}) as good_score from {{ ref('member_posts') }} group by group_id
)

select
    group_id,
    cast(floor({{ dialect.seconds('created_at') }} / 60 / $tick_minutes) as bigint) as tick,
    sum({{ exact('pow(least(score / good_score, 1), 2)') }}) as posts,
    max(score - good_score) >= 0 as has_good_post,
    first(post_id order by score < good_score, created_at, post_id) as first_post_id,
    first(created_at order by score < good_score, created_at, post_id) as first_at
from {{ ref('member_posts') }}
join standards using (group_id)
group by 1, 2
