{# The posts of X API v2. The API is renaming tweets to posts, so both names are read. #}
{% from 'macros/mapping.sql' import carried, reposted with context %}
{% from 'macros/post_links.sql' import x_link, x_uri with context %}
{% from 'macros/post_places.sql' import position %}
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
{% set includes = {
    'users': [{'id': 'varchar', 'username': 'varchar', 'protected': 'boolean'}],
    'places': [{'id': 'varchar', 'geo': {'bbox': ['double']}}],
    'tweets': [original], 'posts': [original],
} %}

{# Given each record's list of `posts`, what it `included`, and the `page` within which those belong together. #}
{% macro mapped(posts, included, page='line', where='true') %}
with pages as (
    select
        * replace (
            case when concat({{ field('meta.result_count') }}, {{ field('errors', [{'title': 'varchar'}]) }}::varchar) = ''
                then problem
            end as problem
        ),
        {{ page }} as page,
        {{ included }} as included
    from records
),

posts as (
    select
        *,
        list_filter(
            coalesce(post.referenced_tweets, post.referenced_posts), lambda other: other.type in ('retweeted', 'reposted')
        )[1].id as original_id
    from (select *, unnest(if(len({{ posts }}) > 0, {{ posts }}, [null])) as post from pages where {{ where }})
),

{% for name, list in [
    ('author', 'included.users'), ('place', 'included.places'), ('original', 'coalesce(included.tweets, included.posts)')
] %}
{{ name }}s as (
    select distinct on (page, {{ name }}.id) * from (select page, unnest({{ list }}) as {{ name }} from pages)
){{ ',' if not loop.last }}

{% endfor %}
select
    {{ carried() }},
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
        writer.username, original.username, {{ reposted('post.text') }}, original.author_id
    ) as original_author,
    author.protected as is_private,
    coalesce(post.edit_history_tweet_ids, post.edit_history_post_ids) as replaces,
    {{ x_uri('post.id') }} as uri
from posts
left join authors on authors.page = posts.page and author.id = post.author_id
left join places on places.page = posts.page and place.id = post.geo.place_id
left join originals on originals.page = posts.page and original.id = original_id
left join authors as writers (page, writer) on writers.page = posts.page and writer.id = original.author_id
{% endmacro %}
