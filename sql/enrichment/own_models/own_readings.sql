-- One row per text that a user's model has read, with its answer.
select text_id, text, reading
from {{ ref('entity_texts') }}
join {{ stored('model_readings') }} on text_hash = md5_number_lower(text)
where model = $model
