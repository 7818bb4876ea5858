-- One row per Mastodon status. Its content is HTML, and a boost has none of its own.
-- Recognised by: id, created_at, content, account.acct
{% from 'macros/mapping.sql' import any_of, carried, paragraphs, without_html with context %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('created_at') }} as time,
    {{ paragraphs(any_of('reblog.spoiler_text', 'spoiler_text'), without_html(any_of('reblog.content', 'content'))) }} as text,
    {{ field('account.acct') }} as author,
    {{ field('reblog.id') }} is not null as is_repost,
    {{ any_of('reblog.language', 'language') }} as lang,
    {{ field('reblogs_count') }} as reposts,
    {{ field('favourites_count') }} as likes,
    {{ any_of('reblog.url', 'url', 'uri') }} as url,
    {{ field('reblog.account.acct') }} as original_author,
    {{ field('visibility') }} not in ('public', 'unlisted')
        or {{ field('reblog.visibility') }} not in ('public', 'unlisted') as is_private,
    {{ any_of('reblog.edited_at', 'edited_at') }} as edited_at,
    {{ field('uri') }} as uri
from records
