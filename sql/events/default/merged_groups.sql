-- One row per grouped post, after similar groups have merged.
select post, merged as cluster, moment, weight, size, is_repost
from {{ ref('groups') }}
join {{ ref('group_tree') }} using (cluster)
