-- One row per event, as stored. Its peak is its busiest slot from its start on.
with spans as (
    select
        group_id,
        greatest(first(middle_at order by last_at < started_at, posts desc, slot), started_at) as peak_at,
        max(last_at) as ended_at,
        sum(posts) as posts
    from {{ ref('event_slots') }}
    join {{ ref('onsets') }} using (group_id)
    group by group_id, started_at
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
    -- A script without spaces has no words to make a label from, and nor has a title with one that tells.
    coalesce(label, upper(keywords[1][1]) || array_to_string(keywords[:if(contains(keywords[1], ' '), 1, 2)], ', ')[2:]) as short_title,
    first_post_id,
    is_under_way
from {{ ref('kept_ids' if is_update else 'found_ids') }}
join spans using (group_id)
join {{ ref('onsets') }} using (group_id)
join {{ ref('event_authors') }} using (group_id)
join {{ ref('usual_shares') }} using (group_id)
left join {{ ref('keyword_lists') }} using (group_id)
left join {{ ref('headlines') }} using (group_id)
left join {{ ref('short_titles') }} using (group_id)
order by rank
