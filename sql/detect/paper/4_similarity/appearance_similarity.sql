-- One row per pair of keywords that are frequent in the same block: the Jaccard similarity of their blocks
-- (equation 4), or 1 if they start in the same block.
with sets as (
    select keyword_id, start_block, unnest(blocks) as block, len(blocks) as size
    from {{ ref('event_representatives') }}
),

shared as (
    {% if beta > lowest_cut %}
    select a.keyword_id as left_id, b.keyword_id as right_id, a.size + b.size as sizes, a.start_block = b.start_block as same_start
    from sets as a
    join sets as b on a.block = b.block and a.keyword_id < b.keyword_id
    {% else %}
    -- Appearance alone cannot pass the cut, so only pairs that share content are compared.
    select left_id, right_id, a.size + b.size as sizes, a.start_block = b.start_block as same_start
    from {{ ref('content_similarity') }}
    join sets as a on a.keyword_id = left_id
    join sets as b on b.keyword_id = right_id and b.block = a.block
    {% endif %}
)

select left_id, right_id, if(any_value(same_start), 1, count(*) / (any_value(sizes) - count(*))) as similarity
from shared
group by left_id, right_id
