-- One row per record of a source that cannot be read.
{% if streamed %}
select rowid - (select min(rowid) from {{ ref('cleaned_posts') }}) + 1 as line, reason
{% else %}
select line, reason
{% endif %}
from {{ ref('cleaned_posts') }}
where reason is not null
