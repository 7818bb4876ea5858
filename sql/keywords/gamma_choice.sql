-- One row: gamma, just above the most prominent range of frequencies (section 4.2).
-- That range ends where the histogram has fallen to a thousandth of its peak.
with prominent as (
    select frequency, row_number() over (order by frequency) as place
    from {{ ref('frequency_histogram') }}
    where keywords >= (select max(keywords) / 1000 from {{ ref('frequency_histogram') }})
),

-- The size of the block that the middle keyword is in, which a long tail of tiny blocks does not move.
typical_block as (
    select min(keywords) as keywords
    from (
        select keywords, sum(keywords) over (order by keywords) / sum(keywords) over () as share_so_far
        from {{ ref('block_sizes') }}
    )
    where share_so_far >= 0.5
)

select least((count(*) + 0.5) / (select keywords from typical_block), 1) as gamma
from prominent
where frequency = place and frequency <= 20
