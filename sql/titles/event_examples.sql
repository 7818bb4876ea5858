-- One row per representative post, as stored: the five most typical that share under half their words with a more typical one.
with distinct_posts as (
    select *
    from {{ ref('typical_posts') }} as post
    anti join {{ ref('typical_posts') }} as better
        on better.cluster = post.cluster
        and better.place < post.place
        and 2 * len(list_intersect(better.words, post.words)) > greatest(len(better.words), len(post.words))
)

select event_id, row_number() over (partition by event_id order by distinct_posts.place) as example, post_id
from distinct_posts
join {{ ref('event_ids') }} using (cluster)
qualify example <= 5
order by event_id, example
