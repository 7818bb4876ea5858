-- One row per group and bursting word of its posts: the word's weighted uses there, and the part of them that is lift.
select cluster, word_key, sum(weight) as uses, sum(weight * lift) as lifted_uses
from {{ ref('burst_words') }}
join {{ ref('groups') }} using (post)
group by cluster, word_key
