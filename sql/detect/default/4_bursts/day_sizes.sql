-- One row per day that has posts: its weighted posts and words.
select day, sum(weight) as posts, sum(weight * size) as words
from {{ ref('post_facts') }}
group by day
