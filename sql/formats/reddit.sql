-- One row per Reddit comment or submission, which are numbered separately. Only a submission has a title.
-- Recognised by: id, created_utc, body, subreddit
-- Recognised by: id, created_utc, title, selftext
-- Recognised by: id, created_utc, title, subreddit
with things as (
    select
        *,
        {{ field('title') }} as heading,
        coalesce({{ field('selftext') }}, {{ field('body') }}) as words
    from records
)

select
    line,
    problem,
    if(heading is null, 't1_', 't3_') || regexp_replace({{ field('id') }}::varchar, '^t[13]_', '') as id,
    {{ field('created_utc') }} as time,
    concat_ws(chr(10) || chr(10), heading, case when words not in ('[deleted]', '[removed]') then words end) as text,
    nullif({{ field('author') }}, '[deleted]') as author,
    {{ field('num_crossposts') }} as reposts,
    {{ field('score') }} as likes
from things
