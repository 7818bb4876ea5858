-- One row per stored alert that has lost posts, because they were deleted or edited.
select alert_id
from {{ stored('alerts') }}
left join (select alert_id, count(*) as remaining from {{ stored('alert_posts') }} group by alert_id) using (alert_id)
where remaining is distinct from posts or title is null
