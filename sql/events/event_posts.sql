-- One row per post that belongs to an event, as stored.
select event_id, post_id, round(members.score, 4) as score
from {{ ref('member_posts') }} as members
join {{ ref('event_ids') }} using (cluster)
