-- One row per group and bursting word, after similar groups have merged.
select merged as cluster, word_key, sum(uses) as uses, sum(lifted_uses) as lifted_uses
from {{ ref('group_uses') }}
join {{ ref('group_tree') }} using (cluster)
group by merged, word_key
