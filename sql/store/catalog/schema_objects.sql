-- One row per table or view in our schema, and whether et-sql made it.
with objects as (
    select database_name, schema_name, table_name as name, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name, comment from duckdb_views() where not internal
)

select lower(name), coalesce(ends_with(comment, $mark), false)
from objects
where database_name = $catalog and lower(schema_name) = lower($schema)
