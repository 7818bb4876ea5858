-- One row per word and day on which it is used: the weighted posts that have it in their lead.
select word, day, sum(weight) as weight
from (select day, weight, unnest(list_distinct(lead)) as word from {{ inline('weighted_posts') }} as posts) as words
group by word, day
