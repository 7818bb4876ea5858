-- One row per distinct text that a user's model has yet to read. A batch holds texts of like length.
with texts as (
    select md5_number_lower(text) as text_hash, any_value(text) as text
    from {{ ref('posts') }}
    {% if events_only %}
    semi join {{ stored('event_posts') }} on post_id = id
    {% endif %}
    where text <> '' and text_hash not in (select text_hash from {{ stored('model_readings') }} where model = $model)
    group by text_hash
)

select *, (row_number() over (order by length(text), text_hash) - 1) // $batch as batch
from texts
order by batch
