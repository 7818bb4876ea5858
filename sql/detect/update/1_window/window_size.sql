-- One row: whether anything has changed, and whether the window may be analysed alone. What is usual, and so what is an event,
-- shifts as posts come. All posts are therefore analysed again each time that their number has changed by a good part.
{% set update = tuning.update %}
select
    coalesce(bool_or(is_changed), false) or exists (from {{ ref('damaged_events') }}) as is_changed,
    cast(coalesce(sum(post_count) filter (in_window), 0) as bigint) as window_posts,
    window_posts between 1 and {{ update.largest_window }} * $all_posts
    and exists (from {{ stored('analysis_basis') }} where abs($all_posts - posts) <= {{ update.most_growth }} * posts) as windowed
from {{ ref('changed_days') }}
