-- One row for an event or a story: its facts, its leading keywords' appearance patterns and the posts to quote.
{% set asked = 'select event_id from chosen' %}
{% import 'macros/credit.sql' as credit with context %}
{% import 'macros/scope.sql' as scope with context %}
{% from 'macros/withdrawn.sql' import meant %}
{% macro letters(text) %}regexp_replace(lower({{ text }}), '[^\pL\pN]+', '', 'g'){% endmacro %}
with chosen as (
    select * from {{ stored('events') }} where $id in (event_id, story_id) {{ meant() }}
),

named as (
    select rank, title, short_title from {{ stored('stories' if kind == 'story' else 'events') }} where {{ kind }}_id = $id
),

listed as (
    select keyword, min(place * 1000000 + rank) as place
    from (select rank, unnest(keywords) as keyword, generate_subscripts(keywords, 1) as place from chosen)
    group by keyword
),

keywords as (
    select keyword from listed order by place limit 30
),

-- The blocks of its span, and two on either side.
numbered_blocks as (
    select block_start, block_end, row_number() over (order by block_start) as place from {{ stored('blocks') }}
),

span as (
    select min(place) - 2 as first_place, max(place) + 2 as last_place
    from numbered_blocks
    where block_end > (select min(started_at) from chosen) and block_start <= (select max(ended_at) from chosen)
),

leading_keywords as (
    select keyword, sum(frequency) as uses
    from (select distinct keyword, block_start from {{ stored('event_keywords') }} semi join chosen using (event_id))
    join {{ stored('keyword_index') }} using (keyword, block_start)
    group by keyword
    order by uses desc, keyword
    limit 6
),

patterns as (
    select keyword, uses, list(coalesce(frequency, 0) order by block_start) as frequencies
    from leading_keywords
    cross join (select block_start from numbered_blocks, span where place between first_place and last_place)
    left join {{ stored('keyword_index') }} using (keyword, block_start)
    group by keyword, uses
),

examples as (
    select example, rank, post_id
    from {{ stored('event_examples') }}
    join chosen using (event_id)
    order by example, rank
    limit 5
)

select
    cast($id as integer) as id,
    cast($kind as varchar) as kind,
    any_value(story_id) as story_id,
    (select rank from named) as rank,
    (select title from named) as title,
    (select list(keyword order by place) from listed semi join keywords using (keyword)) as keywords,
    min(started_at) as started_at,
    min_by(peak_at, (-posts, chosen.rank)) as peak_at,
    max(ended_at) as ended_at,
    cast(sum(posts) as integer) as posts,
    round(sum(expected_posts), 1) as expected_posts,
    (
        select cast(nullif(count(distinct author), 0) as integer)
        from {{ credit.members() }}
        semi join chosen using (event_id)
    ) as authors,
    list(event_id order by chosen.rank) as event_ids,
    (select min(block_start) from numbered_blocks, span where place >= first_place) as patterns_from,
    (select list({'keyword': keyword, 'frequencies': frequencies} order by uses desc, keyword) from patterns) as patterns,
    (
        select list({{ credit.quoted_post() }} order by example, rank)
        from {{ stored('posts') }}
        join examples on post_id = id
    ) as examples,
    (select short_title from named) as short_title,
    coalesce(min_by(is_under_way, chosen.rank), false) as is_under_way,
    bool_and(is_withdrawn) as is_withdrawn,
    (
        select {{ credit.quoted_post() }}
        from {{ stored('posts') }}
        where id = (select first_post_id from chosen order by started_at, rank limit 1)
    ) as first_post,
    (
        select struct_pack(name := place, place_type, region, country, lat, lon, posts := place_posts)
        from {{ scope.view('event_places') }}
    ) as place,
    (
        select {{ credit.quoted_post() }}
        from {{ stored('posts') }}
        semi join (from {{ stored('event_posts') }} semi join chosen using (event_id)) on post_id = id
        where contains({{ letters('text') }}, (select nullif({{ letters('title') }}, '') from named))
            and not exists (from {{ stored('edits') }} as edits, named where edits.title = named.title)
        order by is_repost, created_at, id
        limit 1
    ) as title_post,
    (
        select struct_pack(posts := count(*), since := min(created_at))
        from {{ credit.members() }}
        semi join chosen using (event_id)
        where created_at < (select min(started_at) from chosen)
        having count(*) > 0
    ) as run_up,
    exists (from {{ stored('edits') }} where $id in ids or into_id = $id) as is_edited
from chosen
having count(*) > 0
