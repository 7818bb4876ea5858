-- One row per minute that has posts: how many the file has had up to its end.
select minute, posts, cast(sum(posts) over (order by minute) as bigint) as posts_so_far
from {{ ref('post_minutes') }}
