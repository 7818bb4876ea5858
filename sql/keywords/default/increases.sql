-- One row per keyword and block in which it is frequent (equation 1) or bursts: its increase (equation 2), and how
-- surprising it is. A burst is well above the keyword's usual rate, by more than chance.
{% from 'macros/surprise.sql' import surprise %}
with history as (
    select keyword_key as term, block, frequency, weight
    from {{ ref('keyword_counts') }}
    where keyword_key in (select keyword_key from {{ ref('keyword_counts') }} where frequency >= $min_frequency)
),

compared as (
    select term, block, frequency, expected, {{ surprise('history.weight', 'expected') }} as surprise, history.weight
    from history
    join {{ inline('baselines', counts='history') }} as baselines using (term, block)
    where frequency >= $min_frequency
),

judged as (
    select compared.*, weight >= $min_frequency and weight >= $min_rise * expected and surprise > least_surprise as is_high
    from compared
    join {{ ref('block_sizes') }} using (block)
    join {{ ref('block_weights') }} using (block)
    where is_high or frequency / keywords > $gamma
)

select
    judged.term as keyword_key,
    judged.block,
    judged.frequency,
    judged.frequency - coalesce(before.frequency, 0) as increase,
    expected,
    surprise,
    is_high
from judged
left join history as before on before.term = judged.term and before.block = judged.block - 1
