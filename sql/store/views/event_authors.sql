-- One row per event and account that posted in it or was reposted in it: when it arrived, and how often it was passed on.
{% import 'macros/credit.sql' as credit with context %}
with posters as (
    select
        event_id,
        lower(author) as account,
        min(author) as author,
        {{ credit.arrival('event_id') }},
        count(*) filter (is_repost is not true) as own_posts,
        count(*) filter (is_repost) as reposts_made
    from {{ credit.members_in_turn() }}
    where author is not null
    group by event_id, account
),

writers as (
    select event_id, lower(original_author) as account, min(original_author) as author, count(*) as times_reposted
    from {{ credit.members() }}
    where is_repost and original_author is not null
    group by event_id, account
)

select
    event_id,
    coalesce(posters.author, writers.author) as author,
    arrival,
    first_posted_at,
    first_post_id,
    coalesce(own_posts, 0) as own_posts,
    coalesce(reposts_made, 0) as reposts_made,
    coalesce(times_reposted, 0) as times_reposted
from posters
full join writers using (event_id, account)
