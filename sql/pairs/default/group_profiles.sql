-- One row per group and leading word: a vector of length 1 that says what the group is about.
{% from 'macros/surprise.sql' import exact %}
with weighed as (
    select
        item,
        word_key,
        middle,
        {{ exact('pow(uses / posts, $share_power) * pow(lift, $lift_power) * pow(ln(1 + all_posts / total), $idf_power)') }} as weight
    from {{ ref('group_words') }}
    join {{ ref('group_spans') }} using (cluster)
    cross join (select max(all_posts) as all_posts from {{ ref('block_weights') }}) as corpus
),

leading_words as (
    select * from weighed where weight > 0
    qualify rank() over (partition by item order by weight desc) <= $profile_words
)

select item, word_key, middle, {{ exact('weight / sqrt(sum(weight * weight) over (partition by item))') }} as weight
from leading_words
