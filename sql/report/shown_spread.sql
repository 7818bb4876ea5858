-- One row per text among the most reposted of a shown event, with the first accounts that passed it on.
select event_id, place, post_id, reposts_seen, greatest(reposts, reposts_seen) as reposts, reposted_by[:6] as reposted_by
from {{ ref('event_spread') }}
where place <= 3 and greatest(reposts, reposts_seen) > 1
