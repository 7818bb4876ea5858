-- One row per keyword and block of the stored index: the increase lists as they are.
select keyword, block, frequency, increase, is_trivial
from {{ ref('increase_lists') }}
