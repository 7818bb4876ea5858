-- One row per post: what the rounds need to know of it.
select post, day, hour, weight, size
from {{ inline('weighted_posts') }} as posts
