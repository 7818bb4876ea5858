{# The arguments with which every step reads a JSON file. A broken line becomes a row of NULLs. #}
{% macro json_file() -%}
    $path, format = $layout, ignore_errors = true, maximum_object_size = $limit,
    compression = 'uncompressed', hive_partitioning = false
{%- endmacro %}
