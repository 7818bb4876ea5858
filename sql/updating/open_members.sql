-- One row per open post that is in an event. An event that is mostly other posts has been reported already.
with judged as (
    select members.*, is_open
    from {{ ref('members') }} as members
    join {{ ref('post_words') }} using (post)
    join {{ ref('window_posts') }} on id = post_id
)

select * exclude (is_open)
from judged
qualify is_open and count(*) filter (is_open) over (partition by cluster) >= greatest(5, count(*) over (partition by cluster) / 2)
