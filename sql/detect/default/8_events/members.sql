-- One row per post that is in an event, with a score from 0 to 1 for how well it fits.
select post, group_id, hour, weight, size, (fit + 1) / (fit + 1 + {{ tuning.events.middling_fit }}) as score
from {{ ref('refilled_posts', tuning.refill.rounds) }}
where group_id in (select group_id from {{ ref('significant_groups') }})
