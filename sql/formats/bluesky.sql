-- One row per post that Bluesky's API shows: from searchPosts or getPosts, or as an item of a feed.
-- Recognised by: uri, record.text, record.createdAt
-- Recognised by: post.uri, post.record.text, post.record.createdAt
{% from 'macros/post_links.sql' import bluesky_link %}
{% from 'macros/bluesky_time.sql' import believable %}
{% set post = 'post.' if 'post.uri' in samples else '' %}
with posts as (
    select
        *,
        try_cast({{ field(post ~ 'indexedAt') }} as timestamptz) as seen_at,
        -- Of the reasons for being in a feed, only a repost names someone.
        {{ field('reason.by.handle') }} as reposter
    from records
)

select
    line,
    problem,
    case
        when reposter is null then {{ field(post ~ 'uri') }}
        else coalesce({{ field('reason.uri') }}, {{ field(post ~ 'uri') }} || '#' || {{ field('reason.by.did') }})
    end as id,
    coalesce({{ field('reason.indexedAt') }}::varchar, {{ believable(field(post ~ 'record.createdAt'), 'seen_at') }}) as time,
    {{ field(post ~ 'record.text') }} as text,
    coalesce(reposter, nullif({{ field(post ~ 'author.handle') }}, 'handle.invalid'), {{ field(post ~ 'author.did') }}) as author,
    reposter is not null as is_repost,
    {{ field(post ~ 'record.langs', ['varchar']) }}[1] as lang,
    {{ field(post ~ 'repostCount') }} as reposts,
    {{ field(post ~ 'likeCount') }} as likes,
    {{ bluesky_link(field(post ~ 'uri')) }} as url,
    {{ field(post ~ 'author.handle') }} as original_author,
    extra
from posts
