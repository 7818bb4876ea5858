-- One row per distinct text, so that a repeated one is read once.
{% import 'macros/dialect.sql' as dialect %}
select distinct {{ dialect.key('text') }} as text_id, text
from {{ ref('posts') }}
where text <> ''
