-- One row per group: the cluster that the merge loop (equation 6) puts it in, by average linkage.
{% import 'macros/merging.sql' as merging %}
with tree as (
    {{ merging.merge_tree(ref('group_spans'), 'item', 'posts', ref('group_pairs'), 'average', '$cut') }}
)

select cluster, {{ merging.cut('$cut') }} as merged
from tree
join {{ ref('group_spans') }} using (item)
