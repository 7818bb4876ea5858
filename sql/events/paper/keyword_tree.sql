-- One row per event keyword: its place in the tree that the merge loop builds (equation 6), and its cluster.
{% import 'macros/merging.sql' as merging %}
with tree as (
    {{ merging.merge_tree(ref('event_representatives'), 'keyword_id', 1, ref('keyword_pairs'), 'single', '$lowest_cut') }}
)

select item as keyword_id, * exclude (item), {{ merging.cut('$threshold') }} as cluster
from tree
