-- One row per post and burst in its lead. Only these terms tie posts to events.
select distinct post, burst
from (select post, day, unnest(lead) as word from {{ inline('weighted_posts') }} as posts) as words
join {{ ref('burst_words') }} using (word, day)
