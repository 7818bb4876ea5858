-- One row per event with five or more of the posts that the labels cover: the label that most of them have, if any.
select found, any_value(label) filter (2 * posts > found_posts) as label
from (
    select found, label, count(*) as posts, sum(count(*)) over (partition by found) as found_posts
    from {{ ref('scored_posts') }}
    where found is not null
    group by found, label
)
where found_posts >= 5
group by found
