-- One row per event on the page, with all that its panel shows.
{% import 'macros/report.sql' as report %}
with curve_steps as (
    select event_id, {{ report.step_of('created_at', 'curve_step') }} as "at", count(*) as posts
    from {{ ref('shown_members') }}
    join {{ ref('shown_events') }} using (event_id)
    group by all
),

mood_steps as (
    select
        event_id,
        {{ report.step_of('created_at', 'mood_step') }} as "at",
        count(*) filter (label = 'positive') as positive,
        count(*) filter (label = 'negative') as negative,
        count(*) as posts
    from {{ ref('read_members') }}
    join {{ ref('shown_events') }} using (event_id)
    join {{ ref('known_sentiment') }} using (post_id)
    group by all
),

curves as (
    select event_id, list(("at", posts) order by "at") as curve from curve_steps group by event_id
),

moods as (
    select event_id, list(("at", positive, negative, posts) order by "at") as moods from mood_steps group by event_id
),

patterns as (
    select event_id, min([first_block, last_block]) as pattern_blocks, list(struct_pack(keyword, pattern) order by place) as patterns
    from {{ ref('shown_patterns') }}
    group by event_id
),

names as (
    select event_id, list(struct_pack(kind, name, posts) order by posts desc, name, kind) as names
    from {{ ref('shown_names') }}
    group by event_id
),

examples as (
    select event_id, list(struct_insert({{ report.post('shown', 'shown') }}, repeats := repeats) order by example) as examples
    from (select post_id as id, * from {{ ref('event_highlights') }}) as shown
    group by event_id
)

select
    event_id as id,
    story_id,
    rank,
    title,
    keywords[:20] as keywords,
    started_at,
    peak_at,
    ended_at,
    shown.posts,
    expected_posts,
    authors,
    {{ report.mood('felt') }} as mood,
    curve_step,
    coalesce(curve, []) as curve,
    mood_step,
    coalesce(moods, []) as moods,
    pattern_blocks,
    coalesce(patterns, []) as patterns,
    coalesce(names, []) as names,
    coalesce(examples, []) as examples
from {{ ref('shown_events') }} as shown
left join {{ ref('event_moods') }} as felt using (event_id)
left join curves using (event_id)
left join moods using (event_id)
left join patterns using (event_id)
left join names using (event_id)
left join examples using (event_id)
order by rank
