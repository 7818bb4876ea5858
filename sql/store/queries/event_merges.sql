-- One row per merge that formed an event, in the order of the loop.
select left_keyword, right_keyword, similarity
from {{ stored('merges') }}
where event_id = $id
qualify position > min(position) over ()
order by step
