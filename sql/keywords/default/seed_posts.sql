-- One row per seed and post that has it in its block.
select seed, post
from {{ ref('keyword_uses') }} as uses
join {{ ref('seeds') }} as seeds on term = keyword_key and seeds.block = uses.block and not is_word
union all
select seed, post
from {{ ref('burst_words') }} as uses
join {{ ref('seeds') }} as seeds on term = word_key and seeds.block = uses.block and is_word
