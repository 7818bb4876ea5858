-- One row per comment or reply from YouTube's Data API.
-- Recognised by: id, snippet.textDisplay, snippet.publishedAt
{% from 'macros/mapping.sql' import any_of, carried, plain with context %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('snippet.publishedAt') }} as time,
    coalesce({{ field('snippet.textOriginal') }}, {{ plain(field('snippet.textDisplay')) }}) as text,
    {{ any_of('snippet.authorDisplayName', 'snippet.authorChannelId.value') }} as author,
    {{ field('snippet.likeCount') }} as likes,
    'https://www.youtube.com/watch?v=' || {{ field('snippet.videoId') }} || '&lc=' || id as url,
    nullif({{ field('snippet.updatedAt') }}, time) as edited_at,
    'youtube:' || id as uri
from records
