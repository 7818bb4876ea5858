-- One row per group and post among the group's first, in order.
{% import 'macros/ranking.sql' as ranking with context %}
with members as (
    select distinct kind, name, post_id
    from {{ ref('known_entities') }}
    semi join {{ ref('top_names') }} using (kind, name)
),

chosen as (
    select kind, name, id, place
    from members
    join {{ ref('ranked_posts') }} on id = post_id
    qualify row_number() over (partition by kind, name order by place) <= $per_group
)

select * exclude (place) from {{ ranking.quoted('chosen') }} order by kind, name, place
