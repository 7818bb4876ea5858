-- One row per Mastodon status. Its content is HTML, and a boost has none of its own.
-- Recognised by: id, created_at, content, account.acct
with statuses as (
    select
        *,
        coalesce({{ field('reblog.spoiler_text') }}, {{ field('spoiler_text') }}) as warning,
        regexp_replace(
            regexp_replace(
                -- A server puts a link before a quote's text, for apps that cannot show quotes.
                regexp_replace(coalesce({{ field('reblog.content') }}, {{ field('content') }}), '<p class="quote-inline">.*?</p>', ''),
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
    {{ field('favourites_count') }} as likes,
    coalesce({{ field('reblog.url') }}, {{ field('url') }}, {{ field('uri') }}) as url,
    {{ field('reblog.account.acct') }} as original_author,
    {{ field('visibility') }} not in ('public', 'unlisted')
        or {{ field('reblog.visibility') }} not in ('public', 'unlisted') as is_private,
    coalesce({{ field('reblog.edited_at') }}::varchar, {{ field('edited_at') }}::varchar) as edited_at,
    {{ field('uri') }} as uri,
    extra
from statuses
