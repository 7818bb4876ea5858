-- One row per post of an update that is in an event that was found again. An event that is mostly closed posts is a stored one.
{% if windowed %}
with judged as (
    select members.*, is_open
    from {{ ref('members') }} as members
    join {{ ref('post_words') }} using (post)
    join {{ ref('window_posts') }} on id = post_id
)

select * exclude (is_open)
from judged
qualify is_open and count(*) filter (is_open) over (partition by group_id) >= greatest($min_frequency, count(*) over (partition by group_id) / 2)
{% else %}
from {{ ref('members') }}
{% endif %}
