-- One row per correction in force. What was hidden is not named.
select action, kind, if(action = 'title', ids, [into_id]) as ids
from {{ stored('edits') }}
where len(ids) > 0
order by edit_id
