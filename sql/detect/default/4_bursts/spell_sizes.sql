-- One row per spell that has posts: its weighted posts and words.
select day, spell, sum(weight) as posts, sum(weight * size) as words
from {{ ref('weighted_posts') }}
group by day, spell
