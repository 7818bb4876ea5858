-- At most one row: the latest correction that is asked for.
select edit_id
from {{ stored('edits') }}
{% if number is not none %}
where edit_id = $number
{% elif id is not none %}
where $id in ids or into_id = $id
{% endif %}
order by edit_id desc
limit 1
