{#- Runs the merge loop, a Python UDF, on `items` (numbered from 1, with a weight) and their similar `pairs`.
    Gives a row per item, in an order that keeps every cluster together; see et_sql/detection/merging.py. -#}
{% macro merge_tree(items, id, weight, pairs, linkage, lowest_cut) %}
select unnest(
    et_merge_loop(
        (select coalesce(list(cast({{ weight }} as double) order by {{ id }}), []) from {{ items }}),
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

{#- The cluster of a row of that tree when only merges above `threshold` count. -#}
{% macro cut(threshold) -%}
cast(count(*) filter (similarity is null or similarity <= {{ threshold }}) over (order by position) as integer)
{%- endmacro %}
