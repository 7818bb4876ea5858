-- One row: how many of a source's records are posts, skipped and rejected, and the state of the posts' ids.
select
    count(*) filter (is_post) as posts,
    count(*) - posts - count(reason) as skipped,
    count(reason) as rejected,
    count(*) filter (is_post and id is null) as without_id,
    count(distinct hash(id)) filter (id is not null) < count(id) as ids_repeat
from {{ ref('cleaned_posts') }}
