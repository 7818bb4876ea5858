-- One row per group: the share of its keywords' uses that their usual rates would have given.
select group_id, round(least(sum(expected) / sum(frequency), 1), 6) as usual_share
from {{ ref('group_keywords') }}
group by group_id
{% if is_update | default(false) %}
union all
select -event_id, 1 from {{ ref('open_events') }}  -- in case they lapse
{% endif %}
