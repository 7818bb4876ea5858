-- One row per alert of this round and post that it rests on.
{% import 'macros/alerts.sql' as alerts with context %}
with members as (
    select alert, id as post_id, fit
    from {{ ref('raised_alerts') }}
    join {{ alerts.so_far('followers') }} using (spark)
    where is_close and post <= last_post
)

select alert, post_id, round(fit, 3) as fit, posts.* exclude (id)
from members
join {{ stored('posts') }} as posts on id = post_id
