-- One row per account that was among the first in a shown event, or among those most reposted or most reposting there.
select
    *,
    arrival <= 5 as is_early,
    times_reposted > 1 and row_number() over (partition by event_id order by times_reposted desc, author) <= 5 as is_reposted,
    reposts_made > 1 and row_number() over (partition by event_id order by reposts_made desc, author) <= 5 as is_reposting
from {{ ref('event_authors') }}
qualify is_early or is_reposted or is_reposting
