-- One row per post that the method has put in an event. In a window, an event that is mostly closed posts is a stored one.
{% if windowed %}
with judged as (
    select post, group_id, score, is_open
    from {{ ref('members') }}
    join {{ ref('post_words') }} using (post)
    join {{ ref('window_posts') }} on id = post_id
)

select * exclude (is_open)
from judged
qualify is_open and count(*) filter (is_open) over (partition by group_id) >= greatest($min_frequency, count(*) over (partition by group_id) / 2)
{% else %}
select post, group_id, score from {{ ref('members') }}
{% endif %}
