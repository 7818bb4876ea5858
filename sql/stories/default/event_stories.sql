-- One row per event: the story that its posts are in, once the groups have merged again at a lower cut.
select settled.cluster, min(groups.cluster) as story
from {{ ref('settled_posts') }} as settled
join {{ ref('groups') }} as groups using (post)
group by settled.cluster
