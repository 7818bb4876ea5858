-- One row per alert and word that its best posts share, with what it is worth in a headline.
with said as (
    select distinct alert, place, max(place) over (partition by alert) as posts, unnest(words) as word
    from {{ ref('best_posts') }}
)

select alert as group_id, word, count(*) / any_value(posts) as share, share as weight
from said
group by alert, word
having count(*) > 1 or any_value(posts) = 1
