-- One row: the counts that the page opens with.
{% import 'macros/report.sql' as report %}
select
    {{ report.clock('min(first_at)', zone) }} as first_at,
    {{ report.clock('min(last_at)', zone) }} as last_at,
    min(step) as step,
    count(*) as posts,
    count(*) filter (created_at between first_at and last_at) as dated_posts,
    count(distinct author) as authors,
    count(*) filter (created_at not between first_at and last_at) as stray_posts,
    count(*) filter (lat is not null and lon is not null) as placed_posts,
    count(created_at) - (select sum(posts) from {{ stored('blocks') }}) as unseen_posts,
    (select count(*) from {{ stored('rejects') }}) as rejects,
    (select count(*) from {{ stored('events') }} where not is_withdrawn) as events,
    (select count(distinct story_id) from {{ stored('events') }} where not is_withdrawn) as stories,
    (select count(distinct keyword) from {{ stored('keyword_index') }}) as keywords,
    (select count(distinct keyword) from {{ stored('keyword_index') }} where is_trivial) as trivial_keywords
from {{ ref('shown_span') }}, {{ stored('posts') }}
