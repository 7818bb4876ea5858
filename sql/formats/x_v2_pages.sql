-- One row per post in a page or stream message of X API v2, and one for a page that has none.
-- Recognised by: data, includes.users
-- Recognised by: data.id, data.text, data.created_at
-- Recognised by: data, meta.newest_id
-- Recognised by: meta.result_count
{% from 'macros/post_links.sql' import x_link %}
{% from 'macros/post_places.sql' import position %}
{# The API is renaming tweets to posts, so both names are read. #}
{% set note = {'text': 'varchar'} %}
{% set original = dict(note, id='varchar', author_id='varchar', username='varchar', note_tweet=note, note_post=note) %}
{% set references = [{'type': 'varchar', 'id': 'varchar'}] %}
{% set post = dict(
    original, created_at='varchar', lang='varchar',
    edit_history_tweet_ids=['varchar'], edit_history_post_ids=['varchar'],
    referenced_tweets=references, referenced_posts=references,
    geo={'place_id': 'varchar', 'coordinates': {'coordinates': ['double']}},
    public_metrics={'retweet_count': 'bigint', 'repost_count': 'bigint', 'like_count': 'bigint'},
) %}
with pages as (
    select
        line,
        case when concat({{ field('meta.result_count') }}, {{ field('errors', [{'title': 'varchar'}]) }}::varchar) = ''
            then problem
        end as problem,
        {% if 'data.id' in samples %}[{{ field('data', post) }}]{% else %}{{ field('data', [post]) }}{% endif %} as posts,
        {{ field('includes.users', [{'id': 'varchar', 'username': 'varchar', 'protected': 'boolean'}]) }} as users,
        {{ field('includes.places', [{'id': 'varchar', 'geo': {'bbox': ['double']}}]) }} as places,
        coalesce({{ field('includes.tweets', [original]) }}, {{ field('includes.posts', [original]) }}) as originals
    from records
),

posts as (
    select
        *,
        list_filter(
            coalesce(post.referenced_tweets, post.referenced_posts), lambda other: other.type in ('retweeted', 'reposted')
        )[1].id as original_id
    from (select line, problem, unnest(case when len(posts) > 0 then posts else [null] end) as post from pages)
),

{% for list, name in [('users', 'author'), ('places', 'place'), ('originals', 'original')] %}
{{ list }} as (
    select distinct on (line, {{ name }}.id) * from (select line, unnest({{ list }}) as {{ name }} from pages)
){{ ',' if not loop.last }}

{% endfor %}
select
    posts.line,
    problem,
    post.id,
    post.created_at as time,
    coalesce(
        original.note_tweet.text, original.note_post.text, original.text,
        post.note_tweet.text, post.note_post.text, post.text
    ) as text,
    coalesce(author.username, post.username, post.author_id) as author,
    original_id is not null as is_repost,
    {{ position('post.geo.coordinates.coordinates', 'place.geo.bbox') }},
    post.lang,
    coalesce(post.public_metrics.retweet_count, post.public_metrics.repost_count) as reposts,
    post.public_metrics.like_count as likes,
    {{ x_link('post.id', 'coalesce(author.username, post.username)') }} as url,
    coalesce(
        writer.username, original.username, nullif(regexp_extract(post.text, '^RT @(\w+)', 1), ''), original.author_id
    ) as original_author,
    author.protected as is_private,
    coalesce(post.edit_history_tweet_ids, post.edit_history_post_ids) as replaces
from posts
left join users on users.line = posts.line and author.id = post.author_id
left join places on places.line = posts.line and place.id = post.geo.place_id
left join originals on originals.line = posts.line and original.id = original_id
left join users as writers (line, writer) on writers.line = posts.line and writer.id = original.author_id
