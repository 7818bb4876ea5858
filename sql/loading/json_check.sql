-- One row: how many records a JSON file has. It fails if one of them is broken.
select count(json)
from read_json_objects(
    $path, format = $layout, maximum_object_size = $limit, compression = 'uncompressed', hive_partitioning = false
)
