-- One row per record of any other source, from the columns that were named or have the usual names.
select
    line,
    problem,
    {% for role, column in found.items() if role not in ('short_text', 'time_of_day') %}
    {% if role == 'text' and 'short_text' in found %}
    coalesce({{ column }}, {{ found.short_text }}) as text,
    {% elif role == 'time' and 'time_of_day' in found %}
    concat_ws(' ', regexp_replace({{ column }}::varchar, '[ T]00:00(:00)?$', ''), {{ found.time_of_day }}) as time,
    {% else %}
    {{ column }} as {{ role }},
    {% endif %}
    {% endfor %}
from records
