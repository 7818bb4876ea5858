-- One row per event: its distinct authors, if they are known.
select group_id, nullif(count(distinct author), 0) as authors
from {{ ref('member_posts') }}
group by group_id
