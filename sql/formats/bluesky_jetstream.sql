-- One row per event of Bluesky's Jetstream. Only a new or changed post has text.
-- Recognised by: did, time_us, kind
-- Recognised by: $type ~ network\.bsky\.jetstream\.
{% from 'macros/bluesky_time.sql' import believable %}
{% from 'macros/post_links.sql' import bluesky_link %}
{# The first version of the stream has a commit's fields in an object of their own. #}
{% set commit = 'commit.' if 'time_us' in samples else '' %}
with events as (
    select
        *,
        {% if commit %}
        try(make_timestamptz({{ field('time_us') }}::bigint)) as seen_at,
        {% else %}
        try_cast({{ field('time') }} as timestamptz) as seen_at,
        {% endif %}
        case when {{ field(commit ~ 'collection') }} = 'app.bsky.feed.post'
            then 'at://' || {{ field('did') }} || '/app.bsky.feed.post/' || {{ field(commit ~ 'rkey') }}
        end as post
    from records
)

select
    line,
    problem,
    post as id,
    {{ believable(field(commit ~ 'record.createdAt'), 'seen_at', replayed=true) }} as time,
    case when post is not null then {{ field(commit ~ 'record.text') }} end as text,
    {{ field('did') }} as author,
    {{ field(commit ~ 'record.langs', ['varchar']) }}[1] as lang,
    {{ bluesky_link('post') }} as url,
    case when {{ field(commit ~ 'operation') }} = 'delete' then post end as deletes,
    case when {{ field(commit ~ 'operation') }} = 'update' then make_timestamp(epoch_us(seen_at)) end as edited_at,
    extra
from events
