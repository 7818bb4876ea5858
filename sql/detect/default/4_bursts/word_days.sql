-- One row per word and day on which it is used: its weighted uses in the leads of posts.
select word, day, sum(weight) as weight
from (select day, weight, unnest(lead) as word from {{ sliced('weighted_posts', 'day') }} as posts) as words
group by word, day
