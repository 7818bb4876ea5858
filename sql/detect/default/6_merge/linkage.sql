-- One row per group: the group that the merge loop (equation 6) puts it in, by average linkage.
{% import 'macros/merging.sql' as merging %}
{% set cut %}({{ level.cut }} * $detail){% endset %}
with pairs as materialized (
    from {{ inline('similarities', terms=terms, spans=spans, level=level) }}
),

leaves as materialized (
    select cast(row_number() over (order by group_id) as integer) as leaf, group_id, posts
    from {{ spans }}
    where group_id in (select unnest([left_id, right_id]) from pairs)
),

leaf_pairs as (
    select a.leaf as left_id, b.leaf as right_id, similarity
    from pairs
    join leaves as a on a.group_id = pairs.left_id
    join leaves as b on b.group_id = pairs.right_id
),

tree as (
    {{ merging.merge_tree('leaves', 'leaf', 'posts', 'leaf_pairs', 'average', cut) }}
),

merged as (
    select group_id, min(group_id) over (partition by branch) as merged_id
    from (select leaf, {{ merging.cut(cut) }} as branch from tree)
    join leaves using (leaf)
)

select group_id, coalesce(merged_id, group_id) as merged_id
from {{ spans }}
left join merged using (group_id)
