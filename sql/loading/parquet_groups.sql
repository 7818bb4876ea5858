-- One row per set of Parquet files that have the same columns and partition keys: their paths.
with files as (
    select file_name, list_sort(list(concat_ws(' ', name, type, converted_type, logical_type))) as columns
    from parquet_schema({{ files }})
    group by file_name
)

select to_json(list(file_name order by file_name))
from files
group by columns, regexp_extract_all(file_name, '[^/\\]+=')
order by min(file_name)
