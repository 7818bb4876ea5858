-- One row per group and post among the group's first, in order.
with members as (
    select distinct kind, name, post_id
    from {{ ref('known_entities') }}
    semi join {{ ref('top_names') }} using (kind, name)
)

select kind, name, posts.* exclude (place)
from members
join {{ ref('ranked_posts') }} as posts on id = post_id
qualify row_number() over (partition by kind, name order by place) <= $per_group
order by kind, name, place
