-- One row per post that a running watch has not heard, unless it comes too late to be news.
{# The stream's time is the middle one of its last posts, so that one post with a wrong time silences nothing. #}
with heard as not materialized (from {{ past.heard_posts }})

select *
from {{ stored('posts') }}
anti join heard using (id)
where created_at >= coalesce(
    (
        select median(created_at) - interval {{ tuning.late_hours }} hour
        from heard
        where post >= $first - {{ tuning.clock_posts }}
    ),
    '-infinity'
)
and created_at >= coalesce((select min(created_at) from heard having min(post) > 1), '-infinity')
