-- One row: the block length, in seconds, that suits the span and the volume.
-- It is the longest, up to a day, that gives 24 blocks full enough to hold a burst; or else the one that gives most.
with candidates as (
    select seconds, floor(minute * 60 / seconds) as block, sum(posts) as posts
    from {{ ref('post_minutes') }}, unnest($block_ladder) as ladder (seconds)
    group by all
),

lengths as (
    select seconds, count(*) filter (posts >= 10) as full_blocks
    from candidates
    group by seconds
)

select seconds
from lengths
order by least(full_blocks, 24) desc, seconds > 86400, seconds desc
limit 1
