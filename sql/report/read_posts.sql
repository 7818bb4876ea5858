-- One row per post whose mood and names the page needs.
select *
from {{ stored('posts') }}
where id in (select post_id from {{ ref('read_members') }} union all select post_id from {{ ref('quoted_posts') }})
