-- One row per post that has the very text of an earlier one, beside the first. Only that one is cleaned and compared.
with keyed as materialized (
    select id, created_at, hash(text, is_repost) as text_key from {{ ref('posts') }}
)

select id as post_id, first_value(id) over (partition by text_key order by created_at, id) as first_id
from keyed
where text_key in (select text_key from keyed group by text_key having count(*) > 1)
qualify id <> first_id
