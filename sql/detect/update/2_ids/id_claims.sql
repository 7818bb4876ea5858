-- One row per stored event or story: the new one that has most of its posts, and whether it is still the same thing.
-- It is if the new one has a fair part of its posts, and is mostly about what they were about.
-- Of several that are, the one that brings most posts gives the new one its id.
{% set update = tuning.update %}
with moved as (
    select
        unnest([open_events.event_id, open_events.story_id]) as old_id,
        unnest([found.event_id, found.story_id]) as found_id
    from {{ stored('event_posts') }}
    join {{ ref('open_events') }} as open_events using (event_id)
    left join {{ ref('member_posts') }} using (post_id)
    left join {{ ref('found_ids') }} as found using (group_id)
),

counted as (
    select old_id, found_id, count(*) as posts, sum(count(*)) over (partition by old_id) as old_posts
    from moved
    group by old_id, found_id
),

old_words as (
    select event_id as old_id, unnest(string_split(array_to_string(keywords[:{{ update.subject_keywords }}], ' '), ' ')) as word
    from {{ stored('events') }}
    semi join {{ ref('open_events') }} using (event_id)
),

-- How many of the new event's posts have a typical one of the old one's leading words.
subjects as (
    select old_id, found_id, quantile_disc(coalesce(share, 0), {{ update.subject_quantile }}) as subject_share
    from counted
    join {{ ref('found_ids') }} on event_id = found_id
    join old_words using (old_id)
    left join {{ ref('group_words') }} using (group_id, word)
    group by old_id, found_id
),

claims as (
    select
        old_id,
        found_id,
        posts,
        posts >= {{ update.least_kept_share }} * old_posts and coalesce(subject_share, 1) >= {{ update.least_subject_share }} as is_same
    from counted
    left join subjects using (old_id, found_id)
    where found_id is not null
    qualify row_number() over (partition by old_id order by posts desc, found_id) = 1
)

select old_id, found_id, is_same and row_number() over (partition by found_id order by is_same desc, posts desc, old_id) = 1 as keeps_id
from claims
