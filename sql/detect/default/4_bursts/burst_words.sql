-- One row per word and day on which its term bursts.
select word, day, burst
from {{ ref('word_terms') }}
join {{ ref('term_bursts') }} using (term_key)
