-- One row per group and block in which it is alive: near enough to its posts for it to take more.
select cluster, block
from {{ ref('group_spans') }}
join {{ ref('block_weights') }} on block >= early - 8 * (middle - early) - 2 and block <= late + 8 * (late - middle) + 2
