-- One row: the block length, in seconds, that suits the span and the volume.
-- It is the longest, up to a day, that gives enough blocks full enough to hold a burst; or else the one that gives most.
{% macro full_blocks(periods, lengths) %}
select length, coalesce(sum(blocks) filter (posts >= {{ tuning.blocks.full_posts }} * blocks), 0) as full_blocks
from (
    -- A length under a minute cuts each minute into several blocks.
    select length, sum(posts) as posts, if(length < 60, ceil(sum(seconds) / length), 1) as blocks
    from {{ periods }}, {{ lengths }}
    group by length, floor(minute * 60 / length)
)
group by length
{% endmacro %}
with ladder as (
    select unnest({{ tuning.blocks.ladder | list }}) as length
),

hours as (
    select min(minute) as minute, sum(posts) as posts, sum(seconds) as seconds from {{ ref('post_minutes') }} group by floor(minute / 60)
),

long_blocks as (
    {{ full_blocks('hours', '(from ladder where length % 3600 = 0)') }}
),

-- A long file has many minutes, and no need to try these.
short_lengths as (
    from ladder
    where length % 3600 > 0 and not exists (from long_blocks where length <= 86400 and full_blocks >= {{ tuning.blocks.wanted }})
)

select length
from (from long_blocks union all {{ full_blocks(ref('post_minutes'), 'short_lengths') }})
order by least(full_blocks, {{ tuning.blocks.wanted }}) desc, length > 86400, length desc
limit 1
