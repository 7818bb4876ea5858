-- One row per distinct cleaned text, in order of its claim to be kept: whole before cut, original before repost.
{% from 'macros/duplicates.sql' import cleaned, without_pauses %}
with firsts as (
    select rowid as place, post_id, is_cut, is_repost, created_at, if(is_cut, length({{ without_pauses('words') }}), 0) as cut_size
    from {{ ref('compared_posts') }}
    qualify row_number() over (partition by text_key order by is_cut, is_repost, created_at, post_id) = 1
),

-- The texts themselves stay out of the sorts.
claims as (
    select place, row_number() over (order by is_cut, -cut_size, is_repost, created_at, post_id) as claim
    from firsts
)

select post_id as text_id, text_key, claim, is_cut, words, {{ cleaned('words') }} as clean, length(clean) as size
from {{ ref('compared_posts') }} as posts
join claims on place = posts.rowid
