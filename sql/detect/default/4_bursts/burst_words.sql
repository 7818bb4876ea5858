-- One row per word and day on which it is used and its term bursts.
select word_key, day, first_spell, last_spell, burst
from {{ ref('word_days') }}
join {{ ref('word_terms') }} using (word)
join {{ ref('term_bursts') }} using (term_key, day)
