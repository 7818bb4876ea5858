-- One row per post that Bluesky's API shows: from searchPosts or getPosts, or as an item of a feed.
-- Recognised by: uri, record.text, record.createdAt
-- Recognised by: post.uri, post.record.text, post.record.createdAt
{% from 'macros/bluesky_time.sql' import believable %}
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import bluesky_link %}
{% macro post(name) %}{{ any_of('post.' ~ name, name) }}{% endmacro %}
with posts as (
    select
        *,
        try_cast({{ post('indexedAt') }} as timestamptz) as seen_at,
        coalesce(nullif({{ post('author.handle') }}, 'handle.invalid'), {{ post('author.did') }}) as writer,
        -- Of the reasons for being in a feed, only a repost names someone.
        {{ field('reason.by.handle') }} as reposter,
        {{ post('uri') }} || coalesce('#' || {{ field('reason.by.did') }}, '') as post_uri
    from records
)

select
    {{ carried() }},
    coalesce({{ field('reason.uri') }}, post_uri) as id,
    coalesce({{ field('reason.indexedAt') }}::varchar, {{ believable(post('record.createdAt'), 'seen_at') }}) as time,
    {{ post('record.text') }} as text,
    coalesce(reposter, writer) as author,
    reposter is not null as is_repost,
    coalesce({{ field('post.record.langs', ['varchar']) }}, {{ field('record.langs', ['varchar']) }})[1] as lang,
    {{ post('repostCount') }} as reposts,
    {{ post('likeCount') }} as likes,
    {{ bluesky_link(post('uri')) }} as url,
    writer as original_author,
    post_uri as uri
from posts
