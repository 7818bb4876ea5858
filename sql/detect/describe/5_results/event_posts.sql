-- One row per post that belongs to an event, as stored.
select event_id, post_id, round(members.score, 4) as score
from {{ ref('member_posts') }} as members
join {{ ref('kept_ids' if is_update else 'found_ids') }} using (group_id)
