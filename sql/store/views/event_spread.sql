-- One row per text that was reposted in an event: who wrote it, how often it was passed on, and by whom.
{% import 'macros/credit.sql' as credit with context %}
with everything as not materialized (
    select event_id, post_id, reposts, likes, {{ credit.quote() }} from {{ credit.members() }}
),

members as (
    select everything.*
    from everything
    semi join (from everything where is_repost or reposts > 0) as spread
        on spread.event_id = everything.event_id and lower(spread.written_by) is not distinct from lower(everything.written_by)
),

-- A platform may cut a repost's text short. Its first 100 characters still lead to the whole one.
completed as (
    select
        *,
        if(
            is_repost and ends_with(text, '…'),
            max_by(text, (length(text), text)) over (partition by event_id, lower(written_by), left(text, 100)),
            text
        ) as whole_text
    from members
),

-- The original stands for them all or, if it is not among the posts, the first repost does.
texts as (
    select
        event_id,
        whole_text,
        first(post_id order by is_repost is true, created_at, post_id) as post_id,
        count(*) filter (is_repost) as reposts_seen,
        max(reposts) as reposts,
        max(likes) as likes,
        coalesce(list(author order by created_at, post_id) filter (is_repost and author is not null), []) as reposted_by
    from completed
    group by event_id, lower(written_by), whole_text
)

select
    event_id,
    row_number() over (partition by event_id order by greatest(reposts_seen, texts.reposts) desc, created_at, post_id) as place,
    written_by,
    reposts_seen,
    texts.reposts,
    texts.likes,
    whole_text as text,
    reposted_by,
    post_id,
    created_at,
    author,
    is_repost,
    original_author,
    url
from texts
join members using (event_id, post_id)
where reposts_seen > 0 or texts.reposts > 0
