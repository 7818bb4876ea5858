-- One row per word and day on which it is used: its weighted uses in the leads of posts.
select word, day, sum(weight) as weight
from (select day, weight, unnest(lead) as word from {{ inline('leads', source=sliced('post_words', 'day')) }} as leads) as words
group by word, day
