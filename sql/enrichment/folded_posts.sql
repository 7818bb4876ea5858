-- One row per set of posts that repeat each other: the kept one, or the first if that one is not among the posts.
{% import 'macros/ranking.sql' as ranking %}
with members as (
    select posts.* exclude (text), coalesce(kept_id, id) as kept_id
    from {{ ref('posts') }} as posts
    left join {{ ref('duplicates') }} on post_id = id
),

sets as (
    select
        kept_id,
        if(bool_or(id = kept_id), kept_id, min((created_at, id))[2]) as id,
        count(*) - 1 as repeats,
        {{ ranking.counts() }}
    from members
    group by kept_id
)

select posts.* exclude (reposts, likes), sets.* exclude (id)
from sets
join {{ ref('posts') }} as posts using (id)
