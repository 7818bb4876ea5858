-- One row per block of each keyword that is used often enough, in some block, to be frequent.
select *
from {{ ref('keyword_counts') }}
where keyword_key in (select keyword_key from {{ ref('keyword_counts') }} where frequency >= $min_frequency)
