-- One row per post that has no stored sentiment, and so no stored entities: the two are stored together.
select posts.*
from {{ ref('posts') }} as posts
anti join {{ stored('post_sentiment') }} on post_id = posts.id
