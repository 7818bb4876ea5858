{# The arguments with which every step reads a JSON file. Unless it is `strict`, a broken line becomes a row of NULLs. #}
{% macro json_file(strict=false) -%}
    $path, format = $layout, ignore_errors = {{ 'false' if strict else 'true' }}, maximum_object_size = $limit,
    compression = 'uncompressed', hive_partitioning = false
{%- endmacro %}

{# A row's place in a work table, from 1. Inside a transaction, rowid does not start at 0. #}
{% macro number_in(table) -%}
    rowid - (select min(rowid) from {{ table }}) + 1
{%- endmacro %}

{# trim() reads the whole of a string, so it runs only where there is a need for it. #}
{% macro unpadded(value) -%}
    case when prefix({{ value }}, ' ') or suffix({{ value }}, ' ') then trim({{ value }}) else {{ value }} end
{%- endmacro %}
