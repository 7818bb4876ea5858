-- One row per post that the page holds. An event's posts stay together, which makes them compress better.
{% import 'macros/report.sql' as report %}
with named as (
    select post_id, list(place order by place) as places
    from {{ ref('place_mentions') }}
    semi join {{ ref('held_posts') }} using (post_id)
    group by post_id
)

select
    id,
    members.event_id,
    {{ report.clock('created_at', zone) }} as created_at,
    {{ report.clock('posts.created_at', zone) }} - {{ report.clock('posts.created_at', 'UTC') }} as utc_offset,
    author,
    is_repost,
    original_author,
    url,
    left(text, $longest_text) || if(length(text) > $longest_text, '…', '') as text,
    label,
    places,
    if(pinned.post_id is null, null, round(lat, 5)) as lat,
    if(pinned.post_id is null, null, round(lon, 5)) as lon
from {{ ref('held_posts') }} as held
join {{ stored('posts') }} as posts on id = held.post_id
left join {{ ref('shown_members') }} as members on members.post_id = id
left join {{ ref('known_sentiment') }} as felt on felt.post_id = id
left join {{ ref('pinned_posts') }} as pinned on pinned.post_id = id
left join named on named.post_id = id
order by members.event_id, posts.created_at, id
