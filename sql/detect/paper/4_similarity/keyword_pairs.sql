-- One row per pair of keywords that may merge: their overall similarity (equation 5).
with blended as (
    select
        left_id,
        right_id,
        round($alpha * coalesce(content.similarity, 0) + $beta * coalesce(appearance.similarity, 0), 9) as similarity
    from {{ ref('content_similarity') }} as content
    full join {{ ref('appearance_similarity') }} as appearance using (left_id, right_id)
)

select * from blended where similarity > $lowest_cut
