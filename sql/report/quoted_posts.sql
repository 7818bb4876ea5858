-- One row per post that the page holds whatever its mood and names turn out to be.
select post_id from {{ ref('sampled_members') }}
union
select post_id from {{ ref('typical_examples') }}
union
select post_id from {{ ref('pinned_posts') }}
union
select unnest(cast($topic_posts as varchar[]))
