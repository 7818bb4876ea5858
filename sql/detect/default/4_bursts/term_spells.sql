-- One row per common term and spell, a few hours of one day, in which it is used: its weighted uses.
select term_key, day, spell, sum(weight) as weight
from (select day, spell, weight, unnest(lead) as word from {{ sliced('weighted_posts', 'day') }} as posts) as words
join {{ ref('common_words') }} using (word)
group by term_key, day, spell
