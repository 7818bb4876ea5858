-- One row per event: the time before which a post is too far ahead of the rest to belong to it.
select cluster, early - 4 * (middle - early) - 0.05 as earliest
from {{ ref('group_spans') }}
