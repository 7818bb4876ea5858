-- One row: the block length, in seconds, that suits the span and the volume.
-- It is the longest, up to a day, that gives enough blocks full enough to hold a burst; or else the one that gives most.
with candidates as (
    -- A length under a minute cuts each minute into several blocks.
    select length, sum(posts) as posts, if(length < 60, ceil(sum(seconds) / length), 1) as blocks
    from {{ ref('post_minutes') }}, unnest({{ tuning.blocks.ladder | list }}) as ladder (length)
    group by length, floor(minute * 60 / length)
),

lengths as (
    select length, coalesce(sum(blocks) filter (posts >= {{ tuning.blocks.full_posts }} * blocks), 0) as full_blocks
    from candidates
    group by length
)

select length
from lengths
order by least(full_blocks, {{ tuning.blocks.wanted }}) desc, length > 86400, length desc
limit 1
