-- One row: how many posts there are, and a time in their midst.
select coalesce(sum(posts), 0) as posts, make_timestamp(quantile_disc(minute, 0.5) * 60000000) as middle_at
from {{ ref('post_minutes') }}
