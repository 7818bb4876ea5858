-- One row per record of a known format, with the columns that the user has named in place of its own.
{% from 'macros/mapping.sql' import joined, plain with context %}
select * replace (
    {% for role in roles %}
    {{ plain(joined('named_text')) if role == 'text' else 'named_' ~ role }} as {{ role }},
    {% endfor %}
)
from (
{% include format %}

)
