-- One row per row of a CSV file that is not empty, with its number.
select rowid - (select min(rowid) from {{ ref('csv_rows') }}) + 1 as line, null::varchar as problem, *
from {{ ref('csv_rows') }}
where not is_blank
