-- One row per private post that an earlier version loaded without being asked to.
select id
from {{ ref('loaded_posts') }}
semi join (from {{ ref('cleaned_posts') }} where is_private) using (id, created_at)
where id in (select post_id from {{ stored('post_sources') }} where source_id is null)
