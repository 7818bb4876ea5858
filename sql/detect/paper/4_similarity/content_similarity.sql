-- One row per pair of keywords that share a co-occurring bigram: their Jaccard similarity (equation 3).
with sets as (
    select keyword_id, hash(bigram) as bigram, count(*) over (partition by keyword_id) as size
    from {{ ref('co_occurring_bigrams') }}
)

select
    a.keyword_id as left_id,
    b.keyword_id as right_id,
    count(*) / (any_value(a.size + b.size) - count(*)) as similarity
from sets as a
join sets as b on a.bigram = b.bigram and a.keyword_id < b.keyword_id
group by a.keyword_id, b.keyword_id
-- A pair below this stays under the lowest cut, however alike its appearance.
having $alpha * similarity + $beta > $lowest_cut
