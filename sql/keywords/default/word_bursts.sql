-- One row per word and block in which it is well above its usual rate. `lift` is the share of its uses there that this
-- rate, with a margin for chance, does not explain.
{% from 'macros/surprise.sql' import surprise, exact %}
with repeated as (
    select term, word, block, weight
    from {{ ref('word_counts') }}
    where term in (select term from {{ ref('word_counts') }} where weight >= 1.5)
),

lifted as (
    select *, {{ exact('1 - (expected + sqrt(expected)) / weight') }} as lift
    from {{ inline('baselines', counts='repeated') }} as baselines
    where weight >= 1.5 and total >= 3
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
join repeated using (term, block)
where lift > 0.35
