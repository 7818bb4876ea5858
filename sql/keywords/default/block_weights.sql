-- One row per block that has posts: its weighted posts and words, its phase (the time of day, or the weekday) and its era.
-- Usual rates are taken within an era. A file has several if it can give each 90 days and half a million posts.
with weighed as (
    select
        block,
        sum(weight) as posts,
        sum(weight * size) as words,
        {% if habit_period %}(block % $habit_period + $habit_period) % $habit_period{% else %}block{% endif %} as phase
    from {{ inline('weighted_posts') }} as posts
    group by block
),

running as (
    select
        *,
        (sum(posts) over (order by block) - posts) / sum(posts) over () as share_before,
        greatest(floor(least(sum(posts) over () / 500000, count(*) over () * least($block_seconds / 86400, 1) / 90)), 1) as eras
    from weighed
),

dated as (
    select block, posts, words, phase, cast(floor(share_before * eras) as integer) as era from running
)

select
    *,
    sum(posts) over (partition by era) as all_posts,
    sum(words) over (partition by era) as all_words,
    -- More words give more chances of a burst by luck, so a seed needs more surprise.
    greatest(7, 7 + 2 * ln((sum(words) over () + 1) / 500000)) as least_surprise,
    count(*) over (partition by era, phase) as phase_blocks
from dated
