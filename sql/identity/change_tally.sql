-- One row: how many posts are new, changed and gone.
select
    count(*) filter (not was_seen) as added,
    count(id) filter (was_seen) as edited,
    count(*) - count(id) as deleted
from {{ ref('post_changes') }}
