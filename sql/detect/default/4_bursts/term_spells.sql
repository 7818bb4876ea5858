-- One row per common term and spell, a few hours of one day, in which it is used: its weighted uses.
select term_key, day, spell, sum(weight) as weight
from (select day, spell, weight, unnest(lead_keys) as word_key from {{ inline('leads', source=sliced('post_words', 'day')) }} as leads) as words
join {{ ref('common_words') }} using (word_key)
group by term_key, day, spell
