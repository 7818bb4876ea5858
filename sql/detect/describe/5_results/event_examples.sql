-- One row per representative post, as stored: the most typical that share under half their words with a more typical one.
with words as (
    select group_id, place, len(words) as size, hash(unnest(words)) as word from {{ ref('typical_posts') }}
),

repeats as (
    select post.group_id, post.place
    from words as post
    join words as better on better.group_id = post.group_id and better.word = post.word and better.place < post.place
    group by post.group_id, post.place, better.place
    having 2 * count(*) > any_value(greatest(post.size, better.size))
)

select event_id, row_number() over (partition by event_id order by place) as example, post_id
from {{ ref('typical_posts') }}
anti join repeats using (group_id, place)
join {{ ref('kept_ids' if is_update else 'found_ids') }} using (group_id)
qualify example <= {{ tuning.samples.examples }}
order by event_id, example
