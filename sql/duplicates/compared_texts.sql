-- One row per distinct cleaned text, in order of its claim to be kept: whole before cut, original before repost.
{% from 'macros/duplicates.sql' import without_pauses %}
select
    text_id,
    trim({{ without_pauses('words') }}) as clean,
    list_filter(list_transform(string_split(words, '|'), lambda clause: trim(clause)), lambda clause: clause <> '') as clauses,
    is_cut,
    row_number() over (order by is_cut, if(is_cut, -length(clean), 0), is_repost, created_at, text_id) as claim
from {{ ref('compared_posts') }}
where post_id = text_id
