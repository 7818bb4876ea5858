-- One row per post and burst in its lead. Only these terms tie posts to events.
select distinct post, burst
from (select post, day, spell, unnest(lead) as word from {{ ref('weighted_posts') }}) as words
join {{ ref('burst_words') }} using (word, day)
where spell between first_spell and last_spell
