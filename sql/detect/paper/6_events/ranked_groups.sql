-- One row per group of keywords. The largest ranks first, and each is its own story.
select
    group_id,
    group_id as story,
    count(*) as score,
    row_number() over (order by count(*) desc, sum(frequency) desc, min(keyword)) as place
from {{ ref('keyword_tree') }}
join {{ ref('event_representatives') }} using (keyword_id)
group by group_id
{% if is_update | default(false) %}
union all
select -event_id, -story_id, 0, 1000000000 + event_id from {{ ref('open_events') }}  -- in case they lapse
{% endif %}
