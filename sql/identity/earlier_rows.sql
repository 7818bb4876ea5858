-- One row per post that a file had before it was read again.
select source_id, post_id, min(given_id) as given_id, min(uri) as uri
from {{ stored('post_sources') }}
where source_id in (select unnest($source_ids::integer[])) and is_former is null
group by source_id, post_id
