-- One row per post of X API v2 that stands alone, as twarc2 flatten writes it.
-- Recognised by: id, text, created_at, author_id, author.username
-- Recognised by: id, text, created_at, edit_history_tweet_ids
-- Recognised by: id, text, created_at, public_metrics.like_count
{% from 'macros/post_places.sql' import position %}
with posts as (
    select
        *,
        list_filter(
            {{ field('referenced_tweets', [{'type': 'varchar', 'text': 'varchar', 'note_tweet': {'text': 'varchar'}}]) }},
            lambda other: other.type = 'retweeted'
        )[1] as original,
        {{ field('geo.coordinates.coordinates', ['double']) }} as point,
        {{ field('geo.geo.bbox', ['double']) }} as box
    from records
)

select
    line,
    problem,
    {{ field('id') }} as id,
    {{ field('created_at') }} as time,
    coalesce(original.note_tweet.text, original.text, {{ field('note_tweet.text') }}, {{ field('text') }}) as text,
    coalesce({{ field('author.username') }}, {{ field('author_id') }}::varchar) as author,
    original is not null as is_repost,
    {{ position('point', 'box') }},
    {{ field('lang') }} as lang,
    {{ field('public_metrics.retweet_count') }} as reposts,
    {{ field('public_metrics.like_count') }} as likes
from posts
