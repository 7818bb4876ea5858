-- One row per video as TikTok's web app receives it, which is what Zeeschuimer saves, in minet's CSV, or from the Research API.
-- Recognised by: id, desc, createTime
-- Recognised by: id, description, timestamp, author_unique_id
-- Recognised by: id, video_description, create_time
{% from 'macros/mapping.sql' import any_of, carried with context %}
with videos as (
    select
        *,
        -- In a page's own HTML, the author is only a name.
        coalesce({{ field('author', 'json') }} ->> 'uniqueId', case
            when json_type({{ field('author') }}) = 'VARCHAR' then {{ field('author') }} ->> '$'
        end, {{ any_of('username', *(['author.uniqueId'] if is_table else [])) }}) as handle
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ any_of('createTime', 'timestamp') }} as time,
    {{ any_of('desc', 'video_description', 'description') }} as text,
    handle as author,
    nullif({{ field('textLanguage') }}, 'un') as lang,
    {{ any_of('stats.shareCount', 'share_count') }} as reposts,
    {{ any_of('stats.diggCount', 'digg_count', 'like_count') }} as likes,
    'https://www.tiktok.com/@' || coalesce(handle, '') || '/video/' || id as url,
    'true' in ({{ field('privateItem') }}::varchar, {{ field('forFriend') }}::varchar, {{ field('author') }} ->> 'privateAccount') as is_private,
    {{ 'null::varchar' if is_table else "'tiktok:' || id" }} as uri
from videos
