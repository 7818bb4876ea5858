-- One row per post whose mood and names the page needs.
select * exclude (url, extra)
from {{ stored('posts') }}
where id in (
    select post_id from {{ ref('read_members') }}
    union all
    select post_id from {{ ref('typical_examples') }}
    union all
    select post_id from {{ ref('pinned_posts') }}
    union all
    select unnest(cast($topic_posts as varchar[]))
)
