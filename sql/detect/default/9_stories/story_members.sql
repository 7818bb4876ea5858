-- One row per event: its story. One that has lapsed in an update goes with most of the posts of its stored story, if any are left.
{% set stories = ref('event_stories', tuning.merge.story_rounds) %}
select group_id, story from {{ stories }}
{% if is_update %}
union all
select lapsed.group_id, coalesce(story, -story_id)
from {{ ref('lapsed_shares') }} as lapsed
join {{ ref('open_events') }} on event_id = -lapsed.group_id
left join (
    select story_id, story
    from {{ ref('former_members') }}
    join {{ ref('open_events') }} using (event_id)
    join {{ stories }} on group_id = found_id
    group by story_id, story
    qualify row_number() over (partition by story_id order by count(*) desc, story) = 1
) using (story_id)
{% endif %}
