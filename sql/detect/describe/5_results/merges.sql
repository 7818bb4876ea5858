-- One row per event keyword, with the merge that joins it to the keyword before, as stored.
{% if method == 'default' %}
-- The default method merges groups of posts over several rounds, and keeps no tree of keywords.
select * from {{ stored('merges') }} limit 0
{% else %}
select position, own.keyword, event_id, step, similarity, l.keyword as left_keyword, r.keyword as right_keyword
from {{ ref('keyword_tree') }} as tree
join {{ ref('event_representatives') }} as own using (keyword_id)
left join {{ ref('event_representatives') }} as l on l.keyword_id = tree.left_leaf
left join {{ ref('event_representatives') }} as r on r.keyword_id = tree.right_leaf
left join {{ ref('kept_ids' if is_update else 'found_ids') }} using (group_id)
order by position
{% endif %}
