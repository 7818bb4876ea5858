-- One row: whether anything has changed, and how many posts are in the window and outside it.
select
    coalesce(bool_or(is_changed), false) as is_changed,
    coalesce(sum(posts) filter (in_window), 0) as inside,
    coalesce(sum(posts) filter (not in_window), 0) as outside
from {{ ref('changed_blocks') }}
