-- One row per event, as stored.
with spans as (
    select
        cluster,
        min(first_at) as started_at,
        first(middle_at order by posts desc, slot) as peak_at,
        max(last_at) as ended_at,
        sum(posts) as posts
    from {{ ref('event_slots') }}
    group by cluster
),

authors as (
    select cluster, nullif(count(distinct author), 0) as authors, first(post_id order by created_at, post_id) as first_post_id
    from {{ ref('member_posts') }}
    group by cluster
)

select
    event_id,
    story_id,
    rank,
    coalesce(title, array_to_string(keywords[:3], ', ')) as title,
    keywords,
    started_at,
    peak_at,
    ended_at,
    posts,
    round(posts * usual_share, 1) as expected_posts,
    authors,
    round(score, 2) as score,
    keywords[1] as short_title,
    first_post_id,
    false as is_under_way
from {{ ref('event_ids') }}
join spans using (cluster)
join authors using (cluster)
join {{ ref('usual_shares') }} using (cluster)
join {{ ref('keyword_lists') }} using (cluster)
left join {{ ref('headlines') }} using (cluster)
order by rank
