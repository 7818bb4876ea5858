-- One row per label: its posts, and the event whose posts match them with the best F1.
with labels as (
    select label, count(*) as posts from {{ ref('scored_posts') }} where label is not null group by label
),

events as (
    select found, count(*) as found_posts from {{ ref('scored_posts') }} where found is not null group by found
),

shared as (
    select label, found, found_posts, count(*) as shared_posts
    from {{ ref('scored_posts') }}
    join events using (found)
    group by label, found, found_posts
)

select
    label,
    posts,
    found as id,
    found_posts,
    coalesce(shared_posts, 0) as shared_posts,
    coalesce(2 * shared_posts / (posts + found_posts), 0) as f1
from labels
left join shared using (label)
qualify row_number() over (partition by label order by f1 desc, found) = 1
