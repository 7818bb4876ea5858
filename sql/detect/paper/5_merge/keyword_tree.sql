-- One row per event keyword: its place in the tree that the merge loop builds (equation 6), and its group.
{% import 'macros/merging.sql' as merging %}
with tree as (
    {{ merging.merge_tree(ref('event_representatives'), 'keyword_id', 1, ref('keyword_pairs'), 'single', '$lowest_cut') }}
)

select leaf as keyword_id, * exclude (leaf), {{ merging.cut('$threshold') }} as group_id
from tree
