-- One row per place on the map, with the times of the posts that name it, by event and mood.
{% import 'macros/report.sql' as report %}
with gaps as (
    select mentions.*, label, {{ report.gap('place, event_id, label') }} as gap
    from {{ ref('place_mentions') }} as mentions
    join {{ ref('shown_events') }} using (event_id)
    join {{ ref('known_sentiment') }} using (post_id)
),

mentions as (
    select place, name, lat, lon, event_id, label, list(gap order by "at", post_id) as gaps
    from gaps
    group by all
)

select name, lat, lon, list(struct_pack(event_id, label, gaps) order by event_id, label) as mentions
from mentions
group by place, name, lat, lon
order by place
