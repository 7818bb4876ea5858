-- One row per row of a table, a query or Parquet files, with the columns that its format asks for.
select
    {% for place, cell in cells.items() %}
    {{ cell }} as cell_{{ place }},
    {% endfor %}
    {{ line }} as line,
    null::varchar as problem
from {{ rows }} as cells
