-- One row per post that an event's panel quotes: the typical ones, then one for a common mood that they lack.
with felt as (
    select event_id, post_id, label, member.score * abs(felt.score) as fit, count(*) over (partition by event_id) as posts
    from {{ ref('read_members') }}
    join {{ stored('event_posts') }} as member using (event_id, post_id)
    join {{ ref('known_sentiment') }} as felt using (post_id)
),

quoted as (
    select event_id, label
    from {{ ref('typical_examples') }}
    join {{ ref('known_sentiment') }} using (post_id)
)

from {{ ref('typical_examples') }}
union all
select event_id, if(label = 'negative', 5, 6) as example, arg_min(post_id, (-fit, post_id)) as post_id
from felt
anti join quoted using (event_id, label)
where label in ('positive', 'negative')
group by event_id, label
having 10 * count(*) >= min(posts)
