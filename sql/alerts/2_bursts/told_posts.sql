-- One row per post that a burst of this round rests on: the first such burst, and the first strong one.
select post, min(burst) as burst, min(burst) filter (is_strong) as strong_burst
from {{ ref('burst_posts') }}
group by post
