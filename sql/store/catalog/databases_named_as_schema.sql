-- One row per open database whose name, or whose file's, is that of our schema.
select database_name
from duckdb_databases()
where lower($schema) in (lower(database_name), lower(split_part(parse_filename(path), '.', 1)))
