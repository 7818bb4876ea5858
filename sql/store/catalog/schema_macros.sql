-- One row per macro in our schema, and whether et-sql made it.
select lower(function_name), coalesce(ends_with(comment, $mark), false)
from duckdb_functions()
where database_name = $catalog and lower(schema_name) = lower($schema)
