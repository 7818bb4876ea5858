-- One row for each of a cluster's most typical posts, 5 to 16 by its size: those with most of its words and fewest others.
with fits as (
    select cluster, post, round(sum(cluster_words.weight) / sqrt(any_value(size) + 4), 6) as fit
    from (select cluster, post, len(words) as size, unnest(words) as word from {{ ref('describing_posts') }})
    join {{ ref('cluster_words') }} as cluster_words using (cluster, word)
    group by cluster, post
),

placed as (
    select cluster, post, row_number() over (partition by cluster order by fit desc, lot) as place
    from fits
    join {{ ref('describing_posts') }} using (cluster, post)
    qualify place <= greatest(5, 16 * pow(least(count(*) over (partition by cluster) / 40, 1), 2))
)

select cluster, post_id, words, place
from placed
join {{ ref('describing_posts') }} using (cluster, post)
