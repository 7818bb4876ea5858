-- One row per post that a burst of this round rests on: the first such burst.
select post, min(burst) as burst
from {{ ref('burst_posts') }}
group by post
