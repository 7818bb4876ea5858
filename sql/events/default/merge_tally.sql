-- One row: the share of groups that are left after merging.
select coalesce(count(distinct merged) / nullif(count(*), 0), 1) as kept_share
from {{ ref('group_tree') }}
