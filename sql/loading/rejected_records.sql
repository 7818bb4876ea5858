-- One row per record of a source that cannot be read.
{% from 'macros/reading.sql' import number_in %}
{% if streamed %}
select {{ number_in(ref('cleaned_posts')) }} as line, reason
{% else %}
select line, reason
{% endif %}
from {{ ref('cleaned_posts') }}
where reason is not null
