-- One row for each of an event's most typical posts: those with most of its words and fewest others. A large event has more.
{% set samples = tuning.samples %}
with fits as (
    select group_id, post_id, round(sum(group_words.weight) / sqrt(any_value(size) + {{ samples.brevity_limit }}), 6) as fit
    from (select group_id, post_id, len(words) as size, unnest(list_distinct(words)) as word from {{ ref('describing_posts') }})
    join {{ ref('group_words') }} as group_words using (group_id, word)
    group by group_id, post_id
)

select group_id, post_id, copies, list_distinct(words) as words, row_number() over (partition by group_id order by fit desc, lot) as place
from fits
join {{ ref('describing_posts') }} using (group_id, post_id)
qualify place <= greatest({{ samples.fewest_typical }}, count(*) over (partition by group_id) * {{ samples.typical_share }})
