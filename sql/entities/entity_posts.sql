-- One row per post that has a text.
{% import 'macros/dialect.sql' as dialect %}
select id as post_id, {{ dialect.key('text') }} as text_id, created_at::date as day_posted
from {{ ref('posts') }}
where text <> ''
