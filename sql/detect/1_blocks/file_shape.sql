-- One row: how long the file is. `days` counts a quiet day as a part of one, so that stray times change nothing.
-- `pace` shortens every length of time that the method uses, from 1 in a long file down to a small part in a short one.
{% import 'macros/blocks.sql' as blocks with context %}
with running as (
    select
        minute,
        seconds,
        posts,
        sum(posts) over (order by minute) / $all_posts as share_so_far,
        minute - lag(minute) over (order by minute) as gap
    from {{ ref('post_minutes') }}
),

span as (
    select
        (
            min(minute * 60 + seconds) filter (share_so_far >= 1 - {{ tuning.blocks.stray_share }})
            - min(minute * 60) filter (share_so_far >= {{ tuning.blocks.stray_share }})
        ) / 3600 as hours,
        -- A file that has dates and no times says nothing finer than a day.
        least(coalesce(nullif(min(gap), 1), 0) / 60, 24) as grain_hours
    from running
)

select
    (select round(pow(sum(post_count), 2) / sum(post_count * post_count), 6) from {{ ref('day_checksums') }}) as file_days,
    least(greatest(hours, grain_hours), 24) as hours_in_day,
    round(least(greatest(hours, grain_hours) / {{ tuning.blocks.full_pace_hours }}, 1), 9) as pace,
    cast(ceil({{ tuning.times.tick_minutes }} * pace) as integer) as tick_minutes,
    (select max({{ blocks.day_at('minute * 60') }}) from running where share_so_far - posts / $all_posts <= 1 - {{ tuning.blocks.stray_day_share }}) as last_day,
    grain_hours
from span
