-- One row per group and bursting word that its posts share: its uses there, and their mean lift.
{% from 'macros/surprise.sql' import exact %}
with by_block as (
    select cluster, word_key, words.block, sum(weight) as uses
    from {{ ref('burst_words') }} as words
    join {{ ref('groups') }} using (post)
    group by cluster, word_key, words.block
)

select cluster, word_key, sum(uses) as uses, sum({{ exact('uses * greatest(lift, 0)') }}) / sum(uses) as lift, any_value(total) as total, any_value(is_theme) as is_theme
from by_block
join {{ ref('word_bursts') }} using (word_key, block)
group by cluster, word_key
having sum(uses) >= 1.5
