-- One row per row of a CSV file that is not empty, with its number.
{% from 'macros/reading.sql' import number_in %}
select {{ number_in(ref('csv_rows')) }} as line, null::varchar as problem, *
from {{ ref('csv_rows') }}
where not is_blank
