-- One row per post that any alert of this round rests on.
select distinct post_id as id, * exclude (alert, post_id, fit)
from {{ ref('raised_posts') }}
