-- One row per post that stands for its set of repeats. It is read as a subquery, which copies no column that is not used.
select posts.* exclude (reposts, likes), sets.* exclude (id)
from {{ ref('repeat_sets') }} as sets
join {{ ref('posts') }} as posts using (id)
