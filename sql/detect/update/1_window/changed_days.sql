-- One row per day, now or at the last run: whether its posts have changed.
-- Changed days and their neighbours are the window, which is analysed again.
with compared as (
    select
        day,
        coalesce(found.post_count, 0) as post_count,
        (found.post_count, found.checksum) is distinct from (before.post_count, before.checksum) as is_changed,
        coalesce(is_in_rates, false) as is_counted
    from {{ ref('day_checksums') }} as found
    full join {{ stored('analysed_days') }} as before using (day)
)

select *, bool_or(is_changed) over (order by day range between 1 preceding and 1 following) as in_window
from compared
