-- One row if our schema is there.
select schema_name
from duckdb_schemas()
where database_name = $catalog and lower(schema_name) = lower($schema)
