{#- Who wrote a post, and who came first. -#}
{% from 'macros/withdrawn.sql' import standing with context %}

{#- A repost's `author` only passed the text on. -#}
{% macro writer() -%}
if(is_repost, original_author, author)
{%- endmacro %}

{#- What is needed to quote a post rightly. -#}
{% macro quote() -%}
created_at, author, is_repost, original_author, {{ writer() }} as written_by, text, url
{%- endmacro %}

{#- The same as one value, with the post's id. -#}
{% macro quoted_post() -%}
struct_pack(id, created_at, author, is_repost, original_author, written_by := {{ writer() }}, text, url)
{%- endmacro %}

{#- The posts of events. -#}
{% macro members() -%}
(select event_id, post_id, posts.* exclude (id) from {{ standing('event_posts') }} join {{ stored('posts') }} as posts on id = post_id)
{%- endmacro %}

{#- The same, each with its `turn`. An event's first post has the lowest, and a stray one before it has none. -#}
{% macro members_in_turn() -%}
(
    select
        * exclude (first_post_id),
        if(
            created_at < min(created_at) filter (post_id = first_post_id) over event,
            null,
            row_number() over (event order by created_at, post_id = first_post_id desc, is_repost is true, post_id)
        ) as turn
    from {{ members() }}
    join (select event_id, first_post_id from {{ stored('events') }}) using (event_id)
    window event as (partition by event_id)
)
{%- endmacro %}

{#- Of a group of those rows: its place in the order of arrival, and its first post. -#}
{% macro arrival(among) -%}
if(min(turn) is null, null, row_number() over (partition by {{ among }} order by min(turn))) as arrival,
    min_by(created_at, turn) as first_posted_at,
    min_by(post_id, turn) as first_post_id
{%- endmacro %}
