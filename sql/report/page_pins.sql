-- One row per post on the map.
{% import 'macros/report.sql' as report %}
select unnest({{ report.post('posts', 'felt') }}), event_id, round(lat, 5) as lat, round(lon, 5) as lon
from {{ ref('pinned_posts') }}
join {{ ref('read_posts') }} as posts on id = post_id
join {{ ref('known_sentiment') }} as felt using (post_id)
order by posts.created_at, posts.id
