-- One row per shown event and name among the most named of its kind there.
with names as (
    -- A name that was read as two kinds is listed once, under the commoner.
    from {{ ref('event_entities') }}
    where kind != 'date'
    qualify row_number() over (partition by event_id, name order by posts desc, kind) = 1
)

from names
qualify row_number() over (partition by event_id, kind order by posts desc, name) <= 6
    -- Beside a name in 50 posts, one in a single post is noise.
    and 50 * posts > max(posts) over (partition by event_id)
