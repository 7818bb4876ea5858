-- One row: gamma, just above the most prominent range of frequencies (section 4.2).
-- That range ends where the histogram has fallen to a thousandth of its peak. In a large file, gamma is raised
-- until one keyword in 500 is frequent.
{% if gamma is not none %}
select $gamma as used_gamma
{% else %}
with prominent as (
    select frequency, row_number() over (order by frequency) as place
    from {{ ref('frequency_histogram') }}
    where keywords >= (select max(keywords) * {{ tuning.keywords.prominent_share }} from {{ ref('frequency_histogram') }})
),

-- The size of the block that the middle keyword is in, which a long tail of tiny blocks does not move.
typical_block as (
    select min(keywords) as keywords
    from (
        select keywords, sum(keywords) over (order by keywords) / sum(keywords) over () as share_so_far
        from {{ ref('block_sizes') }}
    )
    where share_so_far >= 0.5
),

crowded as (
    select max(share) as share
    from (
        select frequency / keywords as share, row_number() over (order by frequency / keywords desc) as place
        from {{ ref('keyword_histories') }}
        join {{ ref('block_sizes') }} using (block)
        where frequency >= $min_frequency
    )
    where place > (select greatest(sum(keywords) * {{ tuning.keywords.most_frequent_share }}, {{ tuning.keywords.always_allowed }}) from {{ ref('frequency_histogram') }})
)

select least(greatest((count(*) + 0.5) / (select keywords from typical_block), (select share from crowded)), 1) as used_gamma
from prominent
where frequency = place and frequency <= {{ tuning.keywords.highest_prominent }}
{% endif %}
