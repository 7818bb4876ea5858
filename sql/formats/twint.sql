-- One row per tweet of twint, whose times are local and whose place is a point written latitude first.
-- Recognised by: id, date, time, timezone, tweet, username
{% from 'macros/mapping.sql' import carried with context %}
{% from 'macros/post_links.sql' import x_link %}
with tweets as (
    select
        *,
        regexp_extract({{ field('place', 'json') if 'place.coordinates' in samples else field('place') }}::varchar, '\[(-?[\d.]+), ?(-?[\d.]+)\]', ['lat', 'lon']) as point,
        trim({{ field('timezone') }}::varchar) as zone
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    concat_ws(' ', {{ field('date') }}, {{ field('time') }}, coalesce(
        -- A spreadsheet turns +0530 into 530.
        printf('%+05d', try_cast(replace(zone, ':', '') as integer)), zone
    )) as time,
    {{ field('tweet') }} as text,
    {{ field('username') }} as author,
    {{ field('retweet') }} as is_repost,
    point.lat,
    point.lon,
    {{ field('language') }} as lang,
    {{ field('retweets_count') }} as reposts,
    {{ field('likes_count') }} as likes,
    coalesce({{ field('link') }}, {{ x_link(field('id'), field('username')) }}) as url
from tweets
