-- One row: the records that notices keep out, the posts that are deleted and edited, and how many were stored.
select coalesce(sum(records), 0), count(*) filter (not is_edit), count(*) filter (is_edit), count(*) filter (is_stored)
from {{ ref('withdrawals') }}
