-- One row per set of posts that repeat each other: the kept one's id, or the first's if that one is not among the posts.
{% import 'macros/ranking.sql' as ranking %}
with members as materialized (
    select id, created_at, author, is_repost, reposts, likes, coalesce(kept_id, id) as kept_id
    from {{ ref('posts') }}
    left join {{ ref('duplicates') }} on post_id = id
),

-- Most posts stand alone, and need no grouping.
marked as not materialized (
    select *, kept_id in (select kept_id from members where kept_id <> id) as has_company from members
)

select
    kept_id,
    if(bool_or(id = kept_id), kept_id, min((created_at, id))[2]) as id,
    count(*) - 1 as repeats,
    {{ ranking.counts() }}
from marked
where has_company
group by kept_id
union all
select kept_id, id, 0, greatest(reposts, (is_repost is true)::bigint), coalesce(likes, 0), 1
from marked
where not has_company
