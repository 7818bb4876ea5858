-- One row per post of a stored event that an update has not found again. Its id has been shown, so it stays, as a group
-- with a negative number, and with the posts that no other event has taken.
with stored_members as (
    select event_id, post, before.score, found.group_id as found_id
    from {{ stored('event_posts') }} as before
    semi join {{ ref('open_events') }} using (event_id)
    join {{ ref('post_words') }} using (post_id)
    left join {{ ref('open_members') }} as found using (post)
    where event_id not in (from {{ ref('damaged_events') }})
),

lapsed as (
    select event_id
    from (select event_id, found_id, count(*) as posts from stored_members group by all)
    group by event_id
    having coalesce(max(posts) filter (found_id is not null), 0) < {{ tuning.update.least_kept_share }} * sum(posts)
        and sum(posts) filter (found_id is null) >= $min_frequency
)

select post, -event_id as group_id, score
from stored_members
semi join lapsed using (event_id)
where found_id is null
