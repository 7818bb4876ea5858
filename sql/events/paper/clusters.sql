-- One row per cluster of keywords. The largest ranks first, and each is its own story.
select
    cluster,
    cluster as story,
    count(*) as score,
    row_number() over (order by count(*) desc, sum(frequency) desc, min(keyword)) as place
from {{ ref('keyword_tree') }}
join {{ ref('event_representatives') }} using (keyword_id)
group by cluster
