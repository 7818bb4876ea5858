-- One row per offered record that is a new post under its own id, beyond doubt.
from {{ inline('offered_posts') }}
{% if any_doubtful %}
anti join {{ ref('placed_records') }} using (record)
{% endif %}
