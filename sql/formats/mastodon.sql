-- One row per Mastodon status. Its content is HTML, and a boost has none of its own.
-- Recognised by: id, created_at, content, account.acct
with statuses as (
    select
        *,
        coalesce({{ field('reblog.spoiler_text') }}, {{ field('spoiler_text') }}) as warning,
        regexp_replace(
            regexp_replace(
                coalesce({{ field('reblog.content') }}, {{ field('content') }}),
                '</(?:p|blockquote|pre|ul|ol|h\d)>\s*', chr(10) || chr(10), 'g'
            ),
            '<br\s*/?>\n?|</li>', chr(10), 'g'
        ) as html
    from records
)

select
    line,
    problem,
    {{ field('id') }} as id,
    {{ field('created_at') }} as time,
    concat_ws(chr(10) || chr(10), nullif(warning, ''), regexp_replace(html, '<[^>]*>', '', 'g')) as text,
    {{ field('account.acct') }} as author,
    {{ field('reblog.id') }} is not null as is_repost,
    coalesce({{ field('reblog.language') }}, {{ field('language') }}) as lang,
    {{ field('reblogs_count') }} as reposts,
    {{ field('favourites_count') }} as likes
from statuses
