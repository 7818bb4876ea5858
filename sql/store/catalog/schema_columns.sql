-- One row per table in our schema, with the names of its columns.
select lower(table_name), list(lower(column_name))
from duckdb_columns()
semi join duckdb_tables() using (table_oid)
where database_name = $catalog and lower(schema_name) = lower($schema)
group by table_name
