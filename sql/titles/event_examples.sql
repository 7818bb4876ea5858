-- One row per representative post, as stored: the five most typical that share under half their words with a more typical one.
with words as (
    select cluster, place, len(words) as size, hash(unnest(words)) as word from {{ ref('typical_posts') }}
),

repeats as (
    select post.cluster, post.place
    from words as post
    join words as better on better.cluster = post.cluster and better.word = post.word and better.place < post.place
    group by post.cluster, post.place, better.place
    having 2 * count(*) > any_value(greatest(post.size, better.size))
)

select event_id, row_number() over (partition by event_id order by place) as example, post_id
from {{ ref('typical_posts') }}
anti join repeats using (cluster, place)
join {{ ref('event_ids') }} using (cluster)
qualify example <= 5
order by event_id, example
