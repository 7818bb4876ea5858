-- One row per distinct cleaned text, in order of its claim to be kept: whole before cut, original before repost.
with texts as (
    select *, regexp_extract_all(words, '[^| ](?:[^|]*[^| ])?') as clauses, concat_ws(' ', clauses) as clean
    from {{ ref('compared_posts') }}
    where post_id = text_id
)

select
    text_id,
    clean,
    clauses,
    is_cut,
    row_number() over (order by is_cut, if(is_cut, -length(clean), 0), is_repost, created_at, text_id) as claim
from texts
