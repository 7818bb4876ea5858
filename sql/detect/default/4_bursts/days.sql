-- One row per day that is analysed, with the size of its era: the stretch of days within which usual rates are taken.
-- Only a long and large file has several eras. In an update, the era is the stored days and those that are not counted yet.
{% if windowed %}
with known as (
    select
        day,
        if(in_window, found.posts, before.weight) as posts,
        if(in_window, found.words, before.words) as words,
        is_counted
    from {{ ref('changed_days') }}
    left join {{ ref('day_sizes') }} as found using (day)
    left join {{ stored('analysed_days') }} as before using (day)
),

placed as (
    select
        *,
        0 as era,
        least({{ tuning.bursts.era_posts }} * 2 / sum(posts) filter (is_counted) over (), 1) as kept_share
    from known
)

select
    day, posts, words, era, is_counted,
    round(sum(posts * if(is_counted, kept_share, 1)) over (), 3) as era_posts,
    round(sum(words * if(is_counted, kept_share, 1)) over (), 3) as era_words,
    round(sum(words * kept_share) filter (is_counted) over (), 3) as counted_words
from placed
qualify day in (select day from {{ ref('day_sizes') }})
{% else %}
with running as (
    select
        *,
        (sum(posts) over (order by day) - posts) / sum(posts) over () as share_before,
        greatest(floor(least(sum(posts) over () / {{ tuning.bursts.era_posts }}, count(*) over () / {{ tuning.bursts.era_days }})), 1) as eras
    from {{ ref('day_sizes') }}
),

placed as (
    select day, posts, words, cast(floor(share_before * eras) as integer) as era from running
)

select
    *,
    false as is_counted,
    sum(posts) over (partition by era) as era_posts,
    sum(words) over (partition by era) as era_words,
    0.0e0 as counted_words,
    count(*) over (partition by era, day % 7) as weekdays
from placed
{% endif %}
