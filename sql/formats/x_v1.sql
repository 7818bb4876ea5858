-- One row per tweet or notice of X API v1.1, of an account archive, or of the classic XML.
-- Recognised by: id_str, created_at, text, truncated
-- Recognised by: id_str, created_at, full_text, truncated
-- Recognised by: id, created_at, text, user.screen_name
-- Recognised by: id, created_at, full_text, user.screen_name
-- Recognised by: delete.status.id
-- Recognised by: limit.track
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import x_link, x_uri with context %}
{% from 'macros/post_places.sql' import position %}
{% macro fullest(of) -%}
    {{ field(of ~ 'extended_tweet.full_text') }}, {{ field(of ~ 'full_text') }}, {{ field(of ~ 'text') }}
{%- endmacro %}
{% set notices = ['delete.status.id', 'limit', 'scrub_geo', 'status_withheld', 'user_withheld', 'disconnect', 'warning'] %}
with tweets as (
    select
        -- Asking for the notices' fields tells them from broken lines.
        * replace (case when {{ any_of(*notices) }} is null then problem end as problem),
        {{ any_of('id_str', 'id') }} as tweet_id,
        {% if 'id_str' in samples %}
        {{ field('coordinates.coordinates', ['double']) }} as point,
        {% else %}
        -- The classic XML has no id_str, and writes a point as "lat lon".
        string_split(trim({{ field('geo.georss:point') }}), ' ') as georss,
        coalesce(
            {{ field('coordinates.coordinates', ['double']) }}, try_cast([georss[2], georss[1]] as double[])
        ) as point,
        {% endif %}
        {{ field('place.bounding_box.coordinates', [[['double']]]) }}[1] as corners,
        corners[1] || corners[3] as box
    from records
)

select
    {{ carried() }},
    tweet_id as id,
    {{ field('created_at') }} as time,
    coalesce({{ fullest('retweeted_status.') }}, {{ fullest('') }}) as text,
    {{ field('user.screen_name') }} as author,
    {{ field('retweeted_status.id') }} is not null as is_repost,
    {{ position('point', 'box') }},
    {{ field('lang') }} as lang,
    {{ field('retweet_count') }} as reposts,
    {{ field('favorite_count') }} as likes,
    {{ x_link('tweet_id', field('user.screen_name')) }} as url,
    {{ field('retweeted_status.user.screen_name') }} as original_author,
    {{ field('user.protected') }} as is_private,
    {{ any_of('delete.status.id_str', 'delete.status.id') }} as deletes,
    coalesce(
        {{ field('edit_history.edit_tweet_ids', ['varchar']) }},
        {% if 'user.screen_name' not in samples %}
        {{ field('edit_info.initial.editTweetIds', ['varchar']) }},
        {{ field('edit_info.edit.editControlInitial.editTweetIds', ['varchar']) }},
        {% endif %}
        null
    ) as replaces,
    {{ x_uri('tweet_id') }} as uri
from tweets
