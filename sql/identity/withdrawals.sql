-- One row per post that a notice takes out of the stored posts, or keeps out of them.
with withdrawn as (
    select id, is_edit from {{ ref('notices') }}
    union all
    select id, is_edit from {{ stored('withdrawn_posts') }}
),

found as (
    select id, is_edit, 1 as records, false as is_stored
    from (from {{ inline('wanted_records') }} semi join withdrawn using (id))
    join (select id, bool_and(is_edit) as is_edit from withdrawn group by id) using (id)
    union all
    select id, is_edit, 0, true from {{ ref('notices') }} semi join {{ ref('posts') }} using (id)
    union all
    select post_id, is_edit, 0, true from {{ ref('notices') }} join {{ stored('post_sources') }} on given_id = id
)

select id, bool_and(is_edit) as is_edit, sum(records) as records, bool_or(is_stored) as is_stored
from found
group by id
