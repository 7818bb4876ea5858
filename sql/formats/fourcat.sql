-- One row per post in 4CAT's CSV, of any platform. Its `timestamp` may be in the server's own zone.
-- Recognised by: id, thread_id, body, author, timestamp
{% from 'macros/mapping.sql' import any_of, carried, is_true, plain with context %}
with posts as (
    select
        *,
        {{ any_of('retweeted_user', 'author_forwarded_from_username', 'author_forwarded_from_name') }} as writer,
        string_split({{ field('long_lat') }}::varchar, ',') as lon_lat,
        string_split({{ field('location_latlong') }}::varchar, ',') as lat_lon
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ any_of('unix_timestamp', 'timestamp') }} as time,
    concat_ws(chr(10) || chr(10), {{ any_of('subject') }}, {{ plain(any_of('body')) }}) as text,
    -- For Telegram, `author` is a number.
    {{ any_of('author_username', 'author') }} as author,
    writer is not null or {{ is_true(field('is_retweet')) }} as is_repost,
    coalesce(lon_lat[2], lat_lon[1]) as lat,
    coalesce(lon_lat[1], lat_lon[2]) as lon,
    {{ any_of('language_guess', 'language') }} as lang,
    {{ any_of('retweet_count', 'repost_count', 'shares') }} as reposts,
    nullif({{ any_of('like_count', 'num_likes', 'likes') }}, '-1') as likes,
    -- For Reddit, `url` is the link that was shared.
    {{ any_of('link', 'tiktok_url', 'post_url', *([] if 'subreddit' in samples else ['url'])) }} as url,
    writer as original_author
from posts
