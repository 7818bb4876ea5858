-- One row per post of X API v2 that stands alone, as twarc2 flatten writes it.
-- Recognised by: id, text, created_at, author_id, author.username
-- Recognised by: id, text, created_at, edit_history_tweet_ids
-- Recognised by: id, text, created_at, edit_history_post_ids
-- Recognised by: id, text, created_at, public_metrics.like_count
{% from 'macros/mapping.sql' import any_of, carried, reposted with context %}
{% from 'macros/post_links.sql' import x_link, x_uri with context %}
{% from 'macros/post_places.sql' import position %}
{% set note = {'text': 'varchar'} %}
{% set other = dict(note, type='varchar', note_tweet=note, note_post=note, author={'username': 'varchar'}) %}
with posts as (
    select
        *,
        list_filter(
            coalesce({{ field('referenced_tweets', [other]) }}, {{ field('referenced_posts', [other]) }}),
            lambda other: other.type in ('retweeted', 'reposted')
        )[1] as original,
        {{ field('geo.coordinates.coordinates', ['double']) }} as point,
        {{ field('geo.geo.bbox', ['double']) }} as box
    from records
)

select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ field('created_at') }} as time,
    coalesce(
        original.note_tweet.text, original.note_post.text, original.text,
        {{ field('note_tweet.text') }}, {{ field('note_post.text') }}, {{ field('text') }}
    ) as text,
    {{ any_of('author.username', 'author_id') }} as author,
    original is not null as is_repost,
    {{ position('point', 'box') }},
    {{ field('lang') }} as lang,
    {{ any_of('public_metrics.retweet_count', 'public_metrics.repost_count') }} as reposts,
    {{ field('public_metrics.like_count') }} as likes,
    {{ x_link(field('id'), field('author.username')) }} as url,
    coalesce(original.author.username, {{ reposted(field('text')) }}) as original_author,
    {{ field('author.protected') }} as is_private,
    coalesce({{ field('edit_history_tweet_ids', ['varchar']) }}, {{ field('edit_history_post_ids', ['varchar']) }}) as replaces,
    {{ x_uri(field('id')) }} as uri
from posts
