-- One row per event, column of the posts (`field`) and value: the group's share against its usual one, its mood and arrival.
{% import 'macros/credit.sql' as credit with context %}
{% import 'macros/groups.sql' as groups with context %}
{% import 'macros/mood.sql' as mood %}
{% from 'macros/withdrawn.sql' import standing with context %}
with usual as (
    select field, {{ groups.value() }} as value, count(*)::double / sum(count(*)) over (partition by field) as usual_share
    from {{ stored('posts') }}, {{ groups.fields() }}
    group by field, value
),

present as (
    select
        event_id,
        field,
        {{ groups.value() }} as value,
        count(*)::double / sum(count(*)) over (partition by event_id, field) as share,
        nullif(count(distinct author), 0) as authors,
        {{ credit.arrival('event_id, field') }},
        {{ mood.columns('felt') }}
    from {{ credit.members_in_turn() }}
    left join {{ stored('post_sentiment') }} as felt using (post_id)
    cross join {{ groups.fields() }}
    group by event_id, field, value
),

-- The silence of a group that usually writes one post in twenty is worth a row too.
listed as (
    select event_id, field, value from present
    union
    select event_id, field, value from {{ standing('events') }}, usual where usual_share >= 0.05
)

select
    listed.*,
    coalesce(posts, 0) as posts,
    authors,
    round(coalesce(share, 0), 4) as share,
    round(usual_share, 4) as usual_share,
    round(coalesce(share, 0) / usual_share, 2) as times_usual,
    present.* exclude (event_id, field, value, posts, authors, share)
from listed
join usual on usual.field = listed.field and usual.value is not distinct from listed.value
left join present
    on present.event_id = listed.event_id and present.field = listed.field and present.value is not distinct from listed.value
