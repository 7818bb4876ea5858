-- One row per post that is in an event, with what the event is described from.
{% import 'macros/dialect.sql' as dialect %}
select group_id, score, post, post_id, {{ dialect.draw('post_id') }} as lot, created_at, author, wording, is_repost, block
{% if is_update and method == 'default' %}
from (select post, group_id, score from {{ ref('open_members') }} union all from {{ ref('lapsed_members') }})
{% else %}
from {{ ref('members') }}
{% endif %}
join {{ ref('post_words') }} using (post)
