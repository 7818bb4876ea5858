-- One row per tweet of snscrape. Older versions call the text content.
-- Recognised by: id, date, renderedContent
{% from 'macros/mapping.sql' import carried with context %}
{% from 'macros/post_links.sql' import x_uri with context %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('date') }} as time,
    coalesce(
        {{ field('retweetedTweet.rawContent') }}, {{ field('retweetedTweet.content') }},
        {{ field('rawContent') }}, {{ field('content') }}
    ) as text,
    coalesce({{ field('user.username') }}, {{ field('username') }}) as author,
    {{ field('retweetedTweet.id') }} is not null as is_repost,
    {{ field('coordinates.latitude') }} as lat,
    {{ field('coordinates.longitude') }} as lon,
    {{ field('lang') }} as lang,
    {{ field('retweetCount') }} as reposts,
    {{ field('likeCount') }} as likes,
    {{ field('url') }} as url,
    coalesce({{ field('retweetedTweet.user.username') }}, {{ field('retweetedTweet.username') }}) as original_author,
    {{ field('user.protected') }} as is_private,
    {{ x_uri(field('id')) }} as uri
from records
