-- One row per event that a search finds: by its titles and keywords, or by its posts and the names in them.
-- A few stray posts do not make a match, unless no event has many more.
{% set query_sql = query_sql | default('$search') %}
{% macro searched(name) %}{{ 'named_posts' if name == 'posts' else stored(name) }}{% endmacro %}
with names as (
    select post_id, string_agg(distinct name, ' | ' order by name) as names
    from {{ stored('post_entities') }}
    semi join {{ stored('event_posts') }} using (post_id)
    where kind != 'date'
    group by post_id
),

named_posts as materialized (
    select posts.* replace (concat_ws(' | ', text, names) as text), event_id
    from {{ stored('event_posts') }}
    join {{ stored('posts') }} as posts on id = post_id
    left join names using (post_id)
),

hits as (
    select event_id, count(*) as matching_posts
    from named_posts
    semi join {{ inline('matching_posts', query_sql=query_sql, ref=searched) }} using (id)
    group by event_id
),

labels as (
    select
        event_id,
        events.posts,
        strip_accents(lower(concat_ws(' ', events.title, events.short_title, array_to_string(keywords, ' '), given.titles))) as label
    from {{ stored('events') }} as events
    left join (
        select story_id, string_agg(concat_ws(' ', stories.title, stories.short_title), ' ') as titles
        from {{ stored('stories') }} as stories
        semi join (select unnest(ids) as story_id from {{ stored('edits') }} where action = 'title') using (story_id)
        group by story_id
    ) as given using (story_id)
),

judged as (
    select
        event_id,
        posts,
        coalesce(matching_posts, 0) as matching_posts,
        list_bool_and([
            contains(replace(label, '’', ''''), trim(word, '#"“”'))
            for word in string_split(strip_accents(lower(replace({{ query_sql }}, '’', ''''))), ' ')
        ]) as is_in_title
    from labels
    left join hits using (event_id)
)

select
    event_id,
    matching_posts,
    is_in_title,
    -- Many matches count, and so does being mostly about them.
    round(posts * pow(greatest(matching_posts::double / posts, if(is_in_title, 0.5, 0)), 1.25), 6) as strength
from judged
qualify is_in_title or (matching_posts > 0 and (10 * matching_posts >= posts or 4 * matching_posts >= max(matching_posts) over ()))
