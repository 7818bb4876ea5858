-- One row per event and pair of neighbouring words that a fair part of its sample uses: the share of posts that have it.
{% import 'macros/dialect.sql' as dialect %}
{% set samples = tuning.samples %}
with common as (
    select group_id, word from {{ ref('group_words') }} where share >= {{ samples.least_pair_share }}
)

select group_id, word, next_word, round(least(sum(share), 1), 6) as share
from (select group_id, lot, share, {{ dialect.neighbours('lead', 'word', 'next_word') }} from {{ ref('event_samples') }})
semi join common using (group_id, word)
group by group_id, word, next_word
having round(sum(share), 6) >= {{ samples.least_pair_share }} and (min(lot) < max(lot) or min(share) > {{ samples.lone_share }})
