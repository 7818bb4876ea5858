-- One row per comment or reply from YouTube's Data API. A thread stands for the comment that began it.
-- Recognised by: id, snippet.textDisplay, snippet.publishedAt
-- Recognised by: id, snippet.topLevelComment.snippet.textDisplay, snippet.topLevelComment.snippet.publishedAt
-- Holds replies: yes
{% from 'macros/mapping.sql' import any_of, carried, plain with context %}
{% macro its(name) %}{{ any_of('snippet.' ~ name, 'snippet.topLevelComment.snippet.' ~ name) }}{% endmacro %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ its('publishedAt') }} as time,
    coalesce({{ its('textOriginal') }}, {{ plain(its('textDisplay')) }}) as text,
    coalesce({{ its('authorDisplayName') }}, {{ its('authorChannelId.value') }}) as author,
    {{ its('likeCount') }} as likes,
    'https://www.youtube.com/watch?v=' || {{ its('videoId') }} || '&lc=' || id as url,
    nullif({{ its('updatedAt') }}, time) as edited_at,
    'youtube:' || id as uri
from records
