-- One row per post of a shown event, so that the views need not each look through all the posts.
select * exclude (extra)
from {{ stored('posts') }}
semi join {{ ref('shown_members') }} on post_id = id
