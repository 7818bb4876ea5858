-- One row per seed, numbered from the strongest.
select cast(row_number() over (order by strength desc, left_burst, right_burst) as integer) as seed, left_burst, right_burst
from {{ ref('seed_pairs') }}
