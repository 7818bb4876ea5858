-- One row per row of a spreadsheet, XML or a damaged CSV file, from the scratch file that Python wrote.
select
    {% for place in used %}
    nullif(cells[{{ loop.index }}], '') as cell_{{ place }},
    {% endfor %}
    line,
    problem
from read_json(
    $path,
    columns = {line: 'bigint', problem: 'varchar', cells: 'varchar[]'},
    format = 'newline_delimited', maximum_object_size = $limit, hive_partitioning = false
)
