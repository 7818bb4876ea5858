-- One row: how many posts match, and how many of them were read.
select (select count(*) from {{ ref('matching_posts') }}) as matches, coalesce(sum(repeats + 1), 0) as posts_read
from {{ ref('repeat_sets') }}
