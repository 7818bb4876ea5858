-- One row per representative post, none a repeat of another. A story takes more from its larger events.
with examples as (
    select coalesce(kept_id, post_id) as kept_id, min((example / sqrt(posts), rank)) as place
    from {{ stored('event_examples') }}
    join {{ ref('opinion_events') }} using (event_id)
    left join {{ ref('duplicates') }} using (post_id)
    group by all
)

select id, created_at, author, text, label, score, repeats, reposts, likes, is_repost, original_author, url
from examples
join {{ inline('folded_posts') }} using (kept_id)
join {{ ref('known_sentiment') }} on post_id = id
order by place
limit $examples
