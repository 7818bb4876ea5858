-- One row per spark and post that it rests on. A spark is a leading burst of whose posts few were in earlier bursts.
{% import 'macros/alerts.sql' as alerts with context %}
with told as (
    select post, min(burst) as since from {{ alerts.so_far('told_posts') }} group by post
)

select burst as spark, post
from (select distinct burst, post from {{ ref('burst_posts') }} where is_leading)
join told using (post)
qualify avg((since < burst)::integer) over (partition by burst) < {{ tuning.told_share }}
