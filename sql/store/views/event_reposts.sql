-- One row per event, writer and account that reposted the writer there: the edges of the event's repost network.
{% import 'macros/credit.sql' as credit with context %}
select
    event_id,
    min(original_author) as original_author,
    min(author) as author,
    count(*) as reposts,
    min(created_at) as first_posted_at,
    first(post_id order by created_at, post_id) as first_post_id
from {{ credit.members() }} as members
where is_repost
group by event_id, lower(members.original_author), lower(members.author)
