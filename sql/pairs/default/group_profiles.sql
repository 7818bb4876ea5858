-- One row per group and leading word: a vector of length 1 that says what the group is about.
{% from 'macros/surprise.sql' import exact %}
with weighed as (
    select item, word_key, {{ exact('pow(uses / posts, $share_power) * lifted_uses / uses * idf') }} as weight
    from {{ ref('group_uses') }}
    join {{ ref('group_spans') }} using (cluster)
    join {{ ref('word_totals') }} using (word_key)
    where uses >= 1.5
),

leading_words as (
    select * from weighed where weight > 0
    qualify rank() over (partition by item order by weight desc) <= $profile_words
)

select item, word_key, {{ exact('weight / sqrt(sum(weight * weight) over (partition by item))') }} as weight
from leading_words
