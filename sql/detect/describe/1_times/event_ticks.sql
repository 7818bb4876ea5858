-- One row per event and tick, a few minutes, in which it has posts. The first post is the earliest that fits well, if any does.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/surprise.sql' import exact %}
{% set best_first %}order by score < {{ tuning.times.good_score }}, created_at, post_id{% endset %}
select
    group_id,
    cast(floor({{ dialect.seconds('created_at') }} / 60 / $tick_minutes) as bigint) as tick,
    sum({{ exact('least(score / %s, 1)' % tuning.times.good_score) }}) as posts,
    max(score) >= {{ tuning.times.good_score }} as has_good_post,
    first(post_id {{ best_first }}) as first_post_id,
    first(created_at {{ best_first }}) as first_at
from {{ ref('member_posts') }}
group by 1, 2
