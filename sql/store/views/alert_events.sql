-- One row per alert that has an event: the event that holds most of its posts now.
{% from 'macros/withdrawn.sql' import standing with context %}
select alert_id, event_id
from {{ stored('alert_posts') }}
join {{ standing('event_posts') }} using (post_id)
group by alert_id, event_id
qualify row_number() over (partition by alert_id order by count(*) desc, event_id asc) = 1
