-- One row per block, now or at the last run: its posts, and whether their number has changed.
-- Changed blocks and their neighbours are the window, which is analysed again.
{% import 'macros/blocks.sql' as blocks with context %}
with counted as (
    select {{ blocks.block_of('created_at') }} as block, count(*) as posts
    from {{ ref('posts') }}
    where created_at is not null
    group by block
),

compared as (
    select block, coalesce(counted.posts, 0) as posts, counted.posts is distinct from known.posts as is_changed
    from counted
    full join (select {{ blocks.block_of('block_start') }} as block, posts from {{ stored('blocks') }}) as known using (block)
)

select
    block,
    {{ blocks.start_of('block') }} as block_start,
    posts,
    is_changed,
    bool_or(is_changed) over (order by block range between 1 preceding and current row) as has_new_index,
    bool_or(is_changed) over (order by block range between 1 preceding and 1 following) as in_window
from compared
