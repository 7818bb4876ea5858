-- One row per row of a sound CSV file, in order.
-- With parallel = false, DuckDB would drop without a word all that follows a quote that is never closed.
{% set cells = range(width) %}
select
    {% for place in used %}
    case when not prefix(cell_{{ place }}, ' ') or ltrim(cell_{{ place }}) <> '' then cell_{{ place }} end as cell_{{ place }},
    {% endfor %}
    coalesce({% for place in cells %}nullif(ltrim(cell_{{ place }}), ''), {% endfor %}null) is null as is_blank
from read_csv(
    $path,
    columns = { {% for place in cells %}cell_{{ place }}: 'varchar', {% endfor %} },
    delim = $separator, quote = '"', escape = '"', header = false, skip = $skip, max_line_size = $limit,
    auto_detect = false, compression = 'none', hive_partitioning = false
)
