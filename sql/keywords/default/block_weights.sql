-- One row per block that has posts: its weighted posts and words, and its phase: the time of day, or the weekday.
with weighed as (
    select
        block,
        sum(weight) as posts,
        sum(weight * size) as words,
        {% if habit_period %}(block % $habit_period + $habit_period) % $habit_period{% else %}block{% endif %} as phase
    from {{ inline('weighted_posts') }} as posts
    group by block
),

-- The blocks that hold the middle 80% of the posts.
bulk as (
    select block
    from (select block, posts, sum(posts) over (order by block) as so_far, sum(posts) over () as all_posts from weighed) as running
    where so_far > 0.1 * all_posts and so_far - posts < 0.9 * all_posts
)

select
    *,
    sum(posts) over () as all_posts,
    sum(words) over () as all_words,
    -- More words give more chances of a burst by luck, so a seed needs more surprise.
    greatest(7, ln(sum(words) over () + 1) - 5.5) as least_surprise,
    count(*) over (partition by phase) as phase_blocks,
    (select (max(block) - min(block)) * $block_seconds <= 14 * 86400 from bulk) as is_brief
from weighed
