-- One row: the values that sql/macros/blocks.sql places posts in blocks and days with.
-- Blocks of up to an hour, and days, take the zone's offset in the midst of the posts. Longer blocks follow its clock.
with extent as (
    select coalesce(sum(posts), 0) as all_posts, make_timestamp(quantile_disc(minute, 0.5) * 60000000) as middle
    from {{ ref('post_minutes') }}
),

chosen as (
    select
        all_posts,
        {% if block %}$given_seconds{% else %}(from {{ ref('block_choice') }}){% endif %} as seconds,
        {% if time_zone == 'UTC' %}0{% else %}epoch(timezone($time_zone, timezone('UTC', middle)) - middle){% endif %} as zone_offset
    from extent
)

select
    cast(all_posts as bigint) as all_posts,
    cast(seconds as bigint) as block_seconds,
    seconds > 3600 as follows_clock,
    -- 1970 began on a Thursday, and weeks begin on Monday.
    cast(4 * 86400 - if(follows_clock, 0, zone_offset) as bigint) as block_origin,
    cast(-zone_offset as bigint) as day_origin,
    seconds / {{ tuning.blocks.slots }} as slot_seconds
from chosen
