-- One row per text with its mood, from a user's model where that has read it. Such a model judges any language.
select text_id, reading ->> 'label' as label, (reading ->> 'score')::double as score
from {{ ref('own_readings') }}
union all by name
from {{ ref('text_sentiment') }}
