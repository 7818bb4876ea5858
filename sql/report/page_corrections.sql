-- One row per correction in force. It has the ids of what was renamed or merged into, and not of what was hidden.
select action, if(action = 'title', ids, [into_id]) as ids
from {{ stored('edits') }}
where len(ids) > 0
order by edit_id
