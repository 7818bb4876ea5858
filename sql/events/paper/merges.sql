-- One row per event keyword, with the merge that joins it to the keyword before, as stored.
select position, own.keyword, event_id, step, similarity, l.keyword as left_keyword, r.keyword as right_keyword
from {{ ref('keyword_tree') }} as tree
join {{ ref('event_representatives') }} as own using (keyword_id)
left join {{ ref('event_representatives') }} as l on l.keyword_id = tree.left_item
left join {{ ref('event_representatives') }} as r on r.keyword_id = tree.right_item
left join {{ ref('event_ids') }} using (cluster)
order by position
