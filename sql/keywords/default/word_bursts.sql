-- One row per word and block in which it is above its usual rate. `lift` is the share of its uses there that this
-- rate, with a margin for chance, does not explain.
{% from 'macros/surprise.sql' import surprise %}
with repeated as (
    select term, block, weight
    from {{ ref('word_counts') }}
    where term in (select term from {{ ref('word_counts') }} group by term having sum(weight) >= 3)
),

lifted as (
    select *, 1 - (expected + sqrt(expected)) / weight as lift
    from {{ inline('baselines', counts='repeated') }} as baselines
)

select
    term as word_key,
    word,
    block,
    lifted.weight,
    total,
    is_theme,
    expected,
    lift,
    {{ surprise('lifted.weight', 'expected') }} as surprise
from lifted
join {{ ref('word_counts') }} using (term, block)
where lift > $min_lift and lifted.weight >= $min_uses
