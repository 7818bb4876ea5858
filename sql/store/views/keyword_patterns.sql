-- One row per indexed keyword and block that has posts: its frequency, or 0 where it is not frequent.
select keyword, block_start, coalesce(frequency, 0) as frequency, posts as block_posts
from (select distinct keyword from {{ stored('keyword_index') }})
cross join {{ stored('blocks') }}
left join {{ stored('keyword_index') }} using (keyword, block_start)
