-- One row: whether anything has changed, and whether the window is small enough to be analysed alone.
select
    coalesce(bool_or(is_changed), false) or exists (from {{ ref('damaged_events') }}) as is_changed,
    cast(coalesce(sum(post_count) filter (in_window), 0) as bigint) as window_posts,
    window_posts between 1 and {{ tuning.update.largest_window }} * $all_posts and exists (from {{ stored('usual_rates') }}) as is_small
from {{ ref('changed_days') }}
