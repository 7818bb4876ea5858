-- One row per new post that takes the id of the one that it replaced in their file.
select post_id, successor_id as heir_id
from {{ ref('dropped_rows') }}
where successor_id is not null and post_id not in (select id from {{ ref('loaded_posts') }})
qualify row_number() over (partition by post_id order by successor_id) = 1
