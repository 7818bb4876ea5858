-- One row per shown event and name among the most named of its kind there.
with names as (
    -- A name that was read as two kinds is listed once, under the commoner.
    select named.*
    from {{ ref('event_entities') }} as named
    join {{ ref('shown_events') }} as shown using (event_id)
    where kind != 'date' and (named.posts > 1 or shown.posts < 10)
    qualify row_number() over (partition by event_id, name order by named.posts desc, kind) = 1
)

from names
qualify row_number() over (partition by event_id, kind order by posts desc, name) <= 6
    -- Beside a name in 100 posts, one in two is noise.
    and 50 * posts > max(posts) over (partition by event_id)
