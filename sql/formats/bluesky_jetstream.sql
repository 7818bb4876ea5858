-- One row per event of Bluesky's Jetstream. Only a new or changed post has text.
-- Recognised by: did, time_us, kind
{% from 'macros/bluesky_time.sql' import believable %}
with events as (
    select *, try(to_timestamp({{ field('time_us') }}::bigint // 1000000)) as seen_at
    from records
)

select
    line,
    problem,
    'at://' || {{ field('did') }} || '/app.bsky.feed.post/' || {{ field('commit.rkey') }} as id,
    {{ believable(field('commit.record.createdAt'), 'seen_at') }} as time,
    case when {{ field('commit.collection') }} = 'app.bsky.feed.post' then {{ field('commit.record.text') }} end as text,
    {{ field('did') }} as author,
    {{ field('commit.record.langs', ['varchar']) }}[1] as lang
from events
