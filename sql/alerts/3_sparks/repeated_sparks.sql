-- One row per spark of this round that tells an earlier one's news in other words: many of its posts are near that one.
{# A spark early in the stream may be only the collection's own subject, so it counts for no more posts than came before it. #}
{% import 'macros/alerts.sql' as alerts with context %}
select later.spark
from {{ ref('spark_posts') }} as later
left join {{ alerts.so_far('followers') }} as earlier
    on earlier.post = later.post and later.spark - earlier.spark between 1 and greatest(earlier.spark, {{ tuning.subject_posts }})
group by later.spark
having count(distinct earlier.post) >= {{ tuning.repeated_share }} * count(distinct later.post)
