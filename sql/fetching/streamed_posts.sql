-- One row per new post in a batch of Jetstream's events, with the columns that a query can ask about.
select
    post[1]::integer as id,
    timezone('UTC', try_cast(post[2] as timestamptz)) as created_at,
    post[3] as text,
    post[4] as author,
    post[5] as lang,
    false as is_repost,
    0 as likes,
    0 as reposts
from (select unnest(from_json($posts, '[["varchar"]]')) as post)
