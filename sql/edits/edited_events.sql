-- One row per event, as stored once the corrections are applied.
with parts as (
    select *, event_id = new_event_id as is_kept
    from {{ stored('events') }}
    join {{ ref('event_fates') }} using (event_id)
),

united as (
    select
        new_event_id as event_id,
        new_story_id as story_id,
        min(rank) as rank,
        flatten(list(keywords order by is_kept desc, rank)) as keywords,
        min(started_at) as started_at,
        first(peak_at order by posts desc, rank) as peak_at,
        max(ended_at) as ended_at,
        sum(posts) as posts,
        round(sum(expected_posts), 1) as expected_posts,
        round(sum(score), 2) as score,
        first(first_post_id order by started_at, rank) as first_post_id,
        bool_or(is_under_way) as is_under_way,
        bool_and(is_withdrawn) as is_withdrawn
    from parts
    group by new_event_id, new_story_id
),

voices as (
    select event_id, nullif(count(distinct author), 0) as authors
    from {{ ref('edited_event_posts') }}
    join {{ ref('posts') }} on id = post_id
    group by event_id
),

edited as (
    select events.* replace (
        {% for column in 'story_id rank started_at peak_at ended_at posts expected_posts score first_post_id is_under_way is_withdrawn'.split() %}
        united.{{ column }} as {{ column }},
        {% endfor %}
        list_filter(united.keywords, lambda keyword, place: list_position(united.keywords, keyword) = place) as keywords,
        voices.authors as authors,
        coalesce(given.title, events.title) as title,
        coalesce(given.short_title, events.short_title) as short_title
    )
    from {{ stored('events') }} as events
    join united using (event_id)
    left join voices using (event_id)
    left join {{ ref('given_titles') }} as given on given.id = event_id
    union all
    select * from {{ stored('events') }} anti join {{ ref('event_fates') }} using (event_id)
)

select * replace (row_number() over (order by is_withdrawn, score desc, rank) as rank)
from edited
order by rank
