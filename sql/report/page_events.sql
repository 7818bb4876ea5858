-- One row per event on the page, with all that its panel shows.
{% import 'macros/report.sql' as report %}
with gaps as (
    select event_id, "at", post_id, {{ report.gap('event_id') }} as gap
    from {{ ref('shown_members') }}
    join {{ ref('shown_events') }} using (event_id)
),

mood_steps as (
    select
        event_id,
        {{ report.step_of('"at"', 'mood_step') }} as start,
        count(*) filter (label = 'positive') as positive,
        count(*) filter (label = 'negative') as negative,
        count(*) as posts
    from {{ ref('read_members') }}
    join {{ ref('shown_events') }} using (event_id)
    join {{ ref('known_sentiment') }} using (post_id)
    group by all
),

times as (
    select event_id, list(gap order by "at", post_id) as gaps from gaps group by event_id
),

moods as (
    select event_id, list((start, positive, negative, posts) order by start) as moods from mood_steps group by event_id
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
    select event_id, list(struct_pack(post_id, repeats) order by example) as examples
    from {{ ref('event_highlights') }}
    group by event_id
)

select
    event_id as id,
    story_id,
    rank,
    title,
    coalesce(short_title, title) as short_title,
    is_under_way,
    first_post_id,
    keywords[:20] as keywords,
    {% for time in ('started_at', 'peak_at', 'ended_at') %}
    {{ report.clock(time, zone) }} as {{ time }},
    {% endfor %}
    shown.posts,
    expected_posts,
    authors,
    struct_pack(felt.posts, positive, neutral, negative, unjudged, label) as mood,
    curve_step,
    grain,
    coalesce(gaps, []) as gaps,
    mood_step,
    coalesce(moods, []) as moods,
    pattern_blocks,
    coalesce(patterns, []) as patterns,
    coalesce(names, []) as names,
    coalesce(examples, []) as examples
from {{ ref('shown_events') }} as shown
left join {{ ref('event_moods') }} as felt using (event_id)
left join times using (event_id)
left join moods using (event_id)
left join patterns using (event_id)
left join names using (event_id)
left join examples using (event_id)
order by rank
