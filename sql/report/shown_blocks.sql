-- One row per block in the page's span, numbered from 0 in time order. Where there are too many to draw, neighbours share a number.
select
    blocks.*,
    (row_number() over (order by block_start) - 1) // cast(ceil(count(*) over () / $most_blocks) as bigint) as number
from {{ stored('blocks') }} as blocks, {{ ref('shown_span') }}
where block_end > first_at and block_start <= last_at
