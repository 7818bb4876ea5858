{#- Runs the merge loop, a Python UDF, on `leaves` (numbered from 1, with a weight) and their similar `pairs`.
    Gives a row per leaf, in an order that keeps every group together; see et_sql/detection/merging.py. -#}
{% macro merge_tree(leaves, id, weight, pairs, linkage, lowest_cut) %}
select unnest(
    et_merge_loop(
        (select coalesce(list(cast({{ weight }} as double) order by {{ id }}), []) from {{ leaves }}),
        coalesce(list(left_id), []),
        coalesce(list(right_id), []),
        coalesce(list(similarity), []),
        '{{ linkage }}',
        {{ lowest_cut }}
    ),
    recursive := true
)
from {{ pairs }}
{% endmacro %}

{#- The group of a row of that tree when only merges above `threshold` count.
    A running `count(*) filter` would take DuckDB a time that grows with the square of the rows. -#}
{% macro cut(threshold) -%}
cast(sum(if(similarity > {{ threshold }}, 0, 1)) over (order by position) as integer)
{%- endmacro %}
