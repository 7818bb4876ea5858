-- One row per spark of this round that tells an earlier one's news in other words: many posts of one follow the other.
{# A spark early in the stream may be only the collection's own subject, so it counts for no more posts than came before it. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% set is_earlier = 'later.spark - earlier.spark between 1 and greatest(earlier.spark, %d)' % tuning.subject_posts %}
with first_posts as (
    select spark, post, count(*) over (partition by spark) as posts
    from {{ alerts.so_far('followers') }}
    where is_close and post <= spark
)

select later.spark
from {{ ref('spark_posts') }} as later
left join {{ alerts.so_far('followers') }} as earlier on earlier.post = later.post and {{ is_earlier }}
group by later.spark
having count(distinct earlier.post) >= {{ tuning.repeated_share }} * count(distinct later.post)
union
select later.spark
from {{ ref('spark_posts') }} as later
join first_posts as earlier on earlier.post = later.post and {{ is_earlier }}
group by later.spark, earlier.spark, earlier.posts
having count(*) >= {{ tuning.repeated_share }} * earlier.posts
