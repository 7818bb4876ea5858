-- One row per distinct text, so that a repeated one is read once.
{% import 'macros/dialect.sql' as dialect %}
select {{ dialect.key('text') }} as text_id, any_value(text) as text
from {{ ref('posts') }}
where text <> ''
group by text_id
