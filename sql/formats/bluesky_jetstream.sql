-- One row per event of Bluesky's Jetstream. Only a new or changed post has text.
-- Recognised by: did, time_us, kind
-- Recognised by: $type ~ network\.bsky\.jetstream\.
{% from 'macros/bluesky_time.sql' import believable %}
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import bluesky_link %}
{# The first version of the stream has a commit's fields in an object of their own. #}
{% macro commit(name) %}{{ any_of('commit.' ~ name, name) }}{% endmacro %}
with events as (
    select
        * replace (case when {{ field('$type') }} is null then problem end as problem),
        coalesce(try(make_timestamptz({{ field('time_us') }}::bigint)), try_cast({{ field('time') }} as timestamptz)) as seen_at,
        case when {{ commit('collection') }} = 'app.bsky.feed.post'
            then 'at://' || {{ field('did') }} || '/app.bsky.feed.post/' || {{ commit('rkey') }}
        end as post
    from records
)

select
    {{ carried() }},
    post as id,
    {{ believable(commit('record.createdAt'), 'seen_at', replayed=true) }} as time,
    case when post is not null then {{ commit('record.text') }} end as text,
    {{ field('did') }} as author,
    coalesce({{ field('commit.record.langs', ['varchar']) }}, {{ field('record.langs', ['varchar']) }})[1] as lang,
    {{ bluesky_link('post') }} as url,
    case when {{ commit('operation') }} = 'delete' then post end as deletes,
    case when {{ commit('operation') }} = 'update' then make_timestamp(epoch_us(seen_at)) end as edited_at,
    post as uri
from events
