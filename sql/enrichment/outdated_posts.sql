-- One row per post that is not yet enriched, or whose text a user's model has read since.
from {{ inline('unenriched_posts') }}
{% if models %}
union all
from {{ ref('posts') }}
where md5_number_lower(text) in (
    select text_hash from {{ stored('model_readings') }} where not is_used and list_contains($models, model)
) and id in (select post_id from {{ stored('post_sentiment') }})
{% endif %}
