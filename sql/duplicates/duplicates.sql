-- One row per post that repeats a kept one. Only a text that copies no other takes copies, so no chains form.
{% from 'macros/duplicates.sql' import with_copies %}
with best as (
    select copy, original, similarity
    from {{ ref('verified_copies') }} as pairs
    anti join {{ ref('verified_copies') }} as earlier on earlier.copy = pairs.original
    qualify row_number() over (partition by pairs.copy order by similarity desc, original) = 1
),

compared as (
    select post_id, text_key from {{ ref('compared_posts') }}
)

select posts.post_id, kept.text_id as kept_id, coalesce(best.similarity, 1) as similarity
from ({{ with_copies('compared', ref('verbatim_copies')) }}) as posts
join {{ ref('compared_texts') }} as texts using (text_key)
left join best on best.copy = texts.claim
join {{ ref('compared_texts') }} as kept on kept.claim = coalesce(best.original, texts.claim)
where posts.post_id <> kept.text_id
