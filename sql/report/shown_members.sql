-- One row per post of a shown event, with its time on the report's clock.
{% import 'macros/report.sql' as report %}
select event_id, post_id, {{ report.clock('created_at', zone) }} as "at"
from {{ stored('event_posts') }}
semi join {{ ref('shown_events') }} using (event_id)
join {{ stored('posts') }} on id = post_id
