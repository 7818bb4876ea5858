-- One row per post of a sample that is large enough to tell the languages.
{% import 'macros/dialect.sql' as dialect %}
select text
from {{ ref('posts') }}
where {{ dialect.draw('id') }} % $sample_step = 0
