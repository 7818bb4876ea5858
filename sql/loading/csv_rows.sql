-- One row per sound row of a CSV file, in order. Any other is counted in the table $faults.
{% set cells = range(width) %}
select
    {% for place in used %}
    cell_{{ place }},
    {% endfor %}
    coalesce({% for place in cells %}nullif(trim(cell_{{ place }}), ''), {% endfor %}null) is null as is_blank
from read_csv(
    $path,
    columns = { {% for place in cells %}cell_{{ place }}: 'varchar', {% endfor %} },
    delim = $separator, quote = '"', escape = '"', header = false, skip = $skip, max_line_size = $limit,
    auto_detect = false, compression = 'none', hive_partitioning = false,
    store_rejects = true, rejects_table = $faults, rejects_scan = $scans, rejects_limit = 1
)
