-- One row per event: the chance that a word of one of its posts is in another. It is near 1 for a pasted text.
with sizes as (
    select group_id, sum(share * len(words)) as words from {{ ref('event_samples') }} group by group_id
)

select group_id, round(sum(share * share) / any_value(words), 6) as sameness
from {{ ref('group_words') }}
join sizes using (group_id)
group by group_id
