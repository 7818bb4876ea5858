-- One row per table or view that a name can mean, the likeliest first.
with objects as (
    select database_name, schema_name, table_name as name from duckdb_tables()
    union all
    select database_name, schema_name, view_name from duckdb_views() where not internal
),

spelled as (
    select
        *,
        lower(if(database_name = $catalog, $catalog_name, database_name)) as d,
        lower(schema_name) as s,
        lower(name) as n,
        list_transform($parts::json::varchar[], lambda part: lower(part)) as parts
    from objects
)

select database_name, schema_name, name
from spelled
where parts = [d, s, n]
    or (parts = [d, n] and s = 'main')
    or (database_name in ($catalog, 'temp') and (parts = [s, n] or (parts = [n] and s in ('main', lower(current_schema())))))
order by database_name <> 'temp', parts <> [s, n], schema_name <> current_schema()
