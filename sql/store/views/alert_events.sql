-- One row per alert that has an event: the event that holds most of its posts now.
select alert_id, event_id
from {{ stored('alert_posts') }}
join {{ stored('event_posts') }} using (post_id)
group by alert_id, event_id
qualify row_number() over (partition by alert_id order by count(*) desc, event_id asc) = 1
