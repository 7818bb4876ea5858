-- One row per row of a table, a query or Parquet files.
select {{ line }} as line, null::varchar as problem, cells
from {{ rows }} as cells
