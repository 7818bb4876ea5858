-- One row per post of twarc-csv, which writes a line break as \n and gives a retweet its original's text.
-- Recognised by: id, text, created_at, author_id, author.username, referenced_tweets.retweeted.id
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import x_link %}
{% from 'macros/post_places.sql' import position %}
with posts as (
    select
        *,
        {{ field('geo.coordinates.coordinates', ['double']) }} as point,
        {{ field('geo.geo.bbox', ['double']) }} as box
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('created_at') }} as time,
    replace({{ field('text') }}, '\n', chr(10)) as text,
    {{ field('author.username') }} as author,
    {{ field('referenced_tweets.retweeted.id') }} is not null as is_repost,
    {{ position('point', 'box') }},
    {{ field('lang') }} as lang,
    {{ field('public_metrics.retweet_count') }} as reposts,
    {{ field('public_metrics.like_count') }} as likes,
    {{ x_link(field('id'), field('author.username')) }} as url,
    {{ any_of('retweeted_username', 'retweeted_user_id') }} as original_author,
    {{ field('author.protected') }} as is_private,
    {{ field('edit_history_tweet_ids', ['varchar']) }} as replaces
from posts
