-- One row per term and day on which it is used: its weighted uses.
select term_key, day, sum(weight) as weight
from {{ ref('word_days') }}
join {{ ref('word_terms') }} using (word)
where term_key in (select term_key from {{ ref('terms') }})
group by term_key, day
