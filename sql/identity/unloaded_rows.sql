-- One row per post of the sources that are taken out. A NULL among their ids stands for the unknown source.
select source_id, post_id
from {{ stored('post_sources') }}
semi join unnest($source_ids::integer[]) as chosen(id) on id is not distinct from source_id
