-- One row per video as TikTok's web app receives it, which is what Zeeschuimer saves.
-- Recognised by: id, desc, createTime
{% from 'macros/mapping.sql' import any_of, carried with context %}
with videos as (
    select
        *,
        -- In a page's own HTML, the author is only a name.
        coalesce({{ field('author', 'json') }} ->> 'uniqueId', case
            when json_type({{ field('author') }}) = 'VARCHAR' then {{ field('author') }} ->> '$'
        end, {{ field('author.uniqueId') if is_table else 'null' }}) as handle
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('createTime') }} as time,
    {{ field('desc') }} as text,
    handle as author,
    nullif({{ field('textLanguage') }}, 'un') as lang,
    {{ field('stats.shareCount') }} as reposts,
    {{ field('stats.diggCount') }} as likes,
    'https://www.tiktok.com/@' || coalesce(handle, '') || '/video/' || id as url,
    'true' in ({{ field('privateItem') }}::varchar, {{ field('forFriend') }}::varchar, {{ field('author') }} ->> 'privateAccount') as is_private,
    {{ 'null::varchar' if is_table else "'tiktok:' || id" }} as uri
from videos
