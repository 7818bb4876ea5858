-- One row per post: from the stored post_sentiment, or just found where the post is not yet enriched.
select found.*
from {{ stored('post_sentiment') }} as found
semi join {{ ref('posts') }} as posts on posts.id = found.post_id
{% if any_unenriched %}
union all by name
from {{ ref('post_sentiment') }}
{% endif %}
