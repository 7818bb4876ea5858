-- One row: the counts that the methods paragraph gives.
select
    count(*) as posts,
    (select coalesce(sum(posts), 0) from {{ stored('blocks') }}) as analysed,
    count(distinct author) as authors,
    count(*) filter (is_repost) as reposts,
    min(created_at) as first_at,
    max(created_at) as last_at,
    (select count(*) from {{ stored('events') }} where not is_withdrawn) as events,
    (select count(distinct story_id) from {{ stored('events') }} where not is_withdrawn) as stories,
    (select count(*) from {{ stored('event_posts') }} join {{ stored('events') }} using (event_id) where not is_withdrawn) as in_events,
    (select histogram(action) from (select distinct action, unnest(ids) from {{ stored('edits') }})) as edits,
    (select count(*) from {{ stored('duplicates') }}) as duplicates,
    (select count(*) from {{ stored('post_sentiment') }}) as enriched,
    (select count(*) from {{ stored('post_sentiment') }} where label is null) as unjudged
from {{ stored('posts') }}
