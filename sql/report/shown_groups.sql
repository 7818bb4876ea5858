-- One row per group among the largest of a shown event, with its own words.
with words as (
    select event_id, value, list(word order by place) as words
    from {{ ref('event_group_words') }}
    where place <= 6
    group by event_id, value
)

select *, row_number() over (partition by event_id order by value is null, posts desc, value) as place
from {{ ref('event_groups') }}
left join words using (event_id, value)
qualify place <= 8
