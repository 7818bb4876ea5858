-- One row per post that is analysed again: those of the window and of open events, and a sample of the rest, which
-- gives the usual rates of words. Only an open post may move into an event.
{% import 'macros/blocks.sql' as blocks with context %}
with placed as (
    select
        id,
        created_at,
        text,
        author,
        is_repost,
        {{ blocks.block_of('created_at') }} in (select block from {{ ref('changed_blocks') }} where in_window) as in_window,
        id in (select post_id from {{ stored('event_posts') }} semi join {{ ref('open_events') }} using (event_id)) as in_open_event
    from {{ ref('posts') }}
    where created_at is not null
)

select
    * exclude (in_window, in_open_event),
    in_open_event or (in_window and id not in (select post_id from {{ stored('event_posts') }})) as is_open
from placed
where in_window or in_open_event or hash(id) % $context_step = 0
