-- One row per spark and post that it rests on. A spark is a leading burst of whose posts few were in earlier bursts.
{# A strong burst is compared with strong ones only, so that a chain of weak ones cannot hide a larger turn of events. #}
{% import 'macros/alerts.sql' as alerts with context %}
with told as (
    select post, min(burst) as since, min(strong_burst) as strongly_since
    from {{ alerts.so_far('told_posts') }}
    group by post
)

select burst as spark, post
from (select distinct burst, is_strong, post from {{ ref('burst_posts') }} where is_leading)
join told using (post)
qualify avg((if(is_strong, strongly_since, since) < burst)::integer) over (partition by burst) < {{ tuning.told_share }}
