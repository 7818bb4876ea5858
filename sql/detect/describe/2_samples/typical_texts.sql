-- One row per typical post, with its text.
select group_id, place, standing, words, text
from {{ ref('window_posts' if windowed else 'posts') }} as posts
join {{ ref('typical_posts') }} as typical on typical.post_id = posts.id
