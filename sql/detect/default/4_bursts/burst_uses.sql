-- One row per post and burst in its lead. Only these terms tie posts to events.
select distinct post, burst
from (select post, day, spell, unnest(lead_keys) as word_key from {{ inline('leads', source=ref('post_words')) }} as leads) as words
join {{ ref('burst_words') }} using (word_key, day)
where spell between first_spell and last_spell
