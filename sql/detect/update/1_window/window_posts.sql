-- One row per post that is analysed again: those of the window and of open events. Only an open post may move into an event.
{% import 'macros/blocks.sql' as blocks with context %}
with window_days as (
    select day from {{ ref('changed_days') }} where in_window
),

open_posts as materialized (
    select post_id from {{ stored('event_posts') }} semi join {{ ref('open_events') }} using (event_id)
),

chosen as materialized (
    select id, created_at, text, author, is_repost
    from {{ ref('posts') }}
    where created_at >= (
            select least(min(slot_start), (select make_timestamp((min(day)::bigint * 86400 + $day_origin) * 1000000) from window_days))
            from {{ stored('event_timeline') }}
            semi join {{ ref('open_events') }} using (event_id)
        )
        and ({{ blocks.day_of('created_at') }} in (from window_days) or id in (from open_posts))
),

closed_posts as (
    select post_id from {{ stored('event_posts') }} anti join {{ ref('open_events') }} using (event_id) semi join chosen on id = post_id
)

select *, id not in (from closed_posts) as is_open
from chosen
