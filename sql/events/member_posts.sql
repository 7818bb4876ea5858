-- One row per post that is in a cluster, with what its event is described from.
{% import 'macros/dialect.sql' as dialect %}
select cluster, score, post, post_id, {{ dialect.draw('post_id') }} as lot, created_at, author, wording
from {{ ref('members') }}
join {{ ref('post_words') }} using (post)
