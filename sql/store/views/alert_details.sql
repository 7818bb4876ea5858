-- One row per alert, with its event and with its first and its best post.
with quoted as (
    select
        alert_id,
        {
            'id': id, 'created_at': created_at, 'author': author, 'is_repost': is_repost,
            'original_author': original_author, 'text': text, 'url': url
        } as post
    from {{ stored('alert_posts') }}
    join {{ stored('posts') }} on id = post_id
),

firsts as (
    select alert_id, first(post order by post.created_at asc, post.id asc) as first_post from quoted group by alert_id
)

select alerts.* exclude (title_post_id), event_id, story_id, rank, first_post, best.post as best_post
from {{ stored('alerts') }} as alerts
left join {{ stored('alert_events') }} using (alert_id)
left join (select event_id, story_id, rank from {{ stored('events') }}) using (event_id)
left join firsts using (alert_id)
left join quoted as best on best.alert_id = alerts.alert_id and best.post.id = title_post_id
