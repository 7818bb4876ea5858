-- One row per keyword and block in which it is frequent (equation 1): its increase (equation 2), and whether that is high.
-- A high increase is well above the keyword's share of the block before, and of all other blocks, by more than chance.
{% from 'macros/surprise.sql' import surprise %}
with candidates as (
    select keyword_key, block, frequency, keywords
    from {{ ref('keyword_histories') }}
    join {{ ref('block_sizes') }} using (block)
    where frequency >= $min_frequency and frequency / keywords > $used_gamma
),

history as (
    select * from {{ ref('keyword_histories') }} semi join candidates using (keyword_key)
),

totals as (
    select keyword_key, sum(frequency) as frequency from history group by keyword_key
),

compared as (
    select
        candidates.*,
        candidates.frequency - coalesce(before.frequency, 0) as increase,
        candidates.keywords * greatest(
            before.frequency / block_before.keywords,
            (totals.frequency - candidates.frequency + 1)
            / ((select sum(keywords) from {{ ref('block_sizes') }}) - candidates.keywords + 1)
        ) as expected
    from candidates
    join totals using (keyword_key)
    left join history as before on before.keyword_key = candidates.keyword_key and before.block = candidates.block - 1
    left join {{ ref('block_sizes') }} as block_before on block_before.block = candidates.block - 1
)

select
    keyword_key,
    block,
    frequency,
    increase,
    expected,
    increase > 0 and frequency >= $min_rise * expected and {{ surprise('frequency', 'expected') }} >= {{ tuning.keywords.least_surprise }} as is_high
from compared
