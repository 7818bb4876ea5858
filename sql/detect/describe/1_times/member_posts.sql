-- One row per post that is in an event, with what the event is described from.
{% import 'macros/dialect.sql' as dialect %}
select group_id, score, post, post_id, {{ dialect.draw('post_id') }} as lot, created_at, author, wording, is_repost, block
from {{ ref('updated_members' if is_update else 'members') }}
join {{ ref('post_words') }} using (post)
