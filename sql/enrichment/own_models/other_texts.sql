-- One row per text that a user's model has not read, which the built-in one then does.
from {{ ref('entity_texts') }}
anti join {{ ref('own_readings') }} using (text_id)
