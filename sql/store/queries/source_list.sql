-- One row per source: the posts that it has, and the options that are remembered for it.
with in_place as (
    select json_group_object(name, value) as saved from {{ stored('settings') }} where job = 'source' having count(*) > 0
)

select source_id, name, coalesce(posts, 0) as posts, options, loaded_at
from {{ stored('sources') }}
left join (
    select source_id, count(distinct post_id) as posts from {{ stored('post_sources') }} group by source_id
) using (source_id)
union all
select 0, saved ->> 'name', (saved ->> 'posts')::bigint, saved -> 'reading', null from in_place
union all
select null, 'unknown', count(*), null, null from {{ stored('post_sources') }} where source_id is null having count(*) > 0
order by source_id
