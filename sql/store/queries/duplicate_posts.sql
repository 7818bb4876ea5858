-- One row per repeat, beside the others of its kept post.
select post_id, kept_id, similarity
from {{ stored('duplicates') }}
order by kept_id, post_id
