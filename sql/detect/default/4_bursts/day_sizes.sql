-- One row per day that has posts: its weighted posts and words.
select day, sum(posts) as posts, sum(words) as words
from {{ ref('spell_sizes') }}
group by day
