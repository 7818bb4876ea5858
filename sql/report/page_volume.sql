-- One row per step of the timeline that has posts: how many, and how many of them belong to a shown event.
{% import 'macros/report.sql' as report %}
with times as (
    select created_at, false as in_event from {{ stored('posts') }}
    union all
    select created_at, true from {{ ref('shown_members') }}
)

select
    {{ report.step_of('created_at', 'step') }} as "at",
    count(*) filter (not in_event) as posts,
    count(*) filter (in_event) as event_posts
from times, {{ ref('shown_span') }}
where created_at between first_at and last_at
group by all
order by all
