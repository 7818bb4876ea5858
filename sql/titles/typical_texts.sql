-- One row per typical post: its text.
select cluster, place, text
from {{ ref('posts') }} as posts
join {{ ref('typical_posts') }} as typical on typical.post_id = posts.id
