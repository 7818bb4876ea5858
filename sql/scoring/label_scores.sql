-- One row per label, the worst matched first, with the title of the event or story that matches it best.
select label, matches.posts, id, title, found_posts, shared_posts, round(f1, 3) as f1
from {{ ref('label_matches') }} as matches
left join {{ stored('stories' if stories else 'events') }} on {{ 'story_id' if stories else 'event_id' }} = id
order by f1, label
