-- One row per post of a stored event that an update has not found again. Its id has been shown, so it stays, as a group
-- with a negative number, and with the posts that no other event has taken. It goes only if later posts have shown its
-- words to be usual.
{% from 'macros/surprise.sql' import surprise %}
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
),

left_over as materialized (
    select event_id, post, score, count(*) over (partition by event_id) as posts
    from stored_members
    semi join lapsed using (event_id)
    where found_id is null
),

still_bursting as (
    select event_id
    from left_over
    join {{ ref('burst_uses') }} using (post)
    join {{ ref('term_bursts') }} using (burst)
    where weight >= $min_rise * expected and {{ surprise('weight', 'doubted') }} > {{ tuning.update.least_lapsed_surprise }}
    group by event_id, term_id
    having count(*) >= {{ tuning.update.lapsed_term_share }} * any_value(posts)
)

select post, -event_id as group_id, score
from left_over
semi join still_bursting using (event_id)
