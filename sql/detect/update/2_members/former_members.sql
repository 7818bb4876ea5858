-- One row per stored post of an open event, with the group that has it now, if any does. A settled post lies outside the window.
-- The event's heir is the group that has most of its posts, if that is a fair part of them.
with former as (
    select
        event_id,
        post,
        before.score,
        found.group_id as found_id,
        {% if windowed %}day not in (select day from {{ ref('changed_days') }} where in_window){% else %}false{% endif %} as is_settled
    from {{ stored('event_posts') }} as before
    semi join {{ ref('open_events') }} using (event_id)
    join {{ ref('post_words') }} using (post_id)
    left join {{ ref('open_members') }} as found using (post)
),

heirs as (
    select event_id, found_id as heir
    from former
    group by event_id, found_id
    qualify row_number() over (partition by event_id order by count(found_id) desc, found_id) = 1
        and count(found_id) >= {{ tuning.update.least_kept_share }} * sum(count(*)) over (partition by event_id)
)

from former left join heirs using (event_id)
