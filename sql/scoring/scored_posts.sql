-- One row per post that the labels cover: the part that it is scored in, its label, and its event or story.
select
    {{ 'cast(created_at as date)' if daily else '1' }} as part,
    id,
    label,
    {{ 'story_id' if stories else 'event_id' }} as found
from {{ ref('labels') }}
join {{ ref('posts') }} using (id)
left join {{ stored('event_posts') }} on post_id = id
left join (select event_id, story_id from {{ stored('events') }}) using (event_id)
