-- One row per post that is met in a file that is read again, unless it is simply new. It starts with none.
{% if placed_records is defined %}
select source_id, post_id, given_id, created_at, author, words, is_new
from {{ placed_records }}
where source_id in (select unnest($source_ids::integer[]))
union all
select source_id, post_id, null, created_at, null, null, false from {{ familiar_records }}
{% else %}
select 0 as source_id, id as post_id, id as given_id, created_at, author, hash(text) as words, false as is_new
from {{ ref('loaded_posts') }}
where false
{% endif %}
