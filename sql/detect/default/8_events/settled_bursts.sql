-- One row per group after the last round and burst of its posts: its weighted uses there.
select group_id, burst, sum(weight) as uses
from {{ ref('burst_uses') }}
join {{ ref('refilled_posts', tuning.refill.rounds) }} using (post)
group by group_id, burst
