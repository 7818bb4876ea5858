-- One row per candidate pair that the measure finds similar enough.
with measured as materialized (
    select pairs.*, et_measure(a.clean, b.clean) as similarity
    from {{ ref('candidate_copies') }} as pairs
    join {{ ref('compared_texts') }} as a on a.claim = pairs.copy
    join {{ ref('compared_texts') }} as b on b.claim = pairs.original
)

select * from measured where similarity >= $least_similarity
