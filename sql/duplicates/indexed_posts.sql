-- One row per post and key, as stored. A post with none has a row too, so that it is not taken for new.
select id as post_id, key, opening, is_short_cut
from {{ ref('posts') }}
left join {{ ref('duplicate_index') }} on post_id = id
