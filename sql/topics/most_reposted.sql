-- One row per post among the most reposted.
select * exclude (place)
from {{ ref('ranked_posts') }}
where reposts > 0
order by reposts desc, place
limit 3
