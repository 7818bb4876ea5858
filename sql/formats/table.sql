-- One row per record of any other source, from the columns that were named or have the usual names.
select
    line,
    problem,
    {% for role, name in roles.items() if role not in ('short_text', 'time_of_day') %}
    {% if role == 'text' and 'short_text' in roles %}
    coalesce({{ field(name) }}, {{ field(roles.short_text) }}) as text,
    {% elif role == 'time' and 'time_of_day' in roles %}
    concat_ws(' ', regexp_replace({{ field(name) }}::varchar, '[ T]00:00(:00)?$', ''), {{ field(roles.time_of_day) }}) as time,
    {% else %}
    {{ field(name) }} as {{ role }},
    {% endif %}
    {% endfor %}
    extra
from records
