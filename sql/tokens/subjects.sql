-- One row per stem of a word that a collection was gathered by: it is in a fifth of the posts, and all along.
-- Hashtags made from it come and go as fashions do, and would tie unrelated posts together.
with posts as (
    select id, ntile(10) over (order by created_at, id) as tenth
    from (select distinct id, created_at from {{ ref('sample_words') }})
),

shares as (
    select left(word, 5) as stem, tenth, count(distinct id) * 10 / (select count(*) from posts) as share
    from {{ ref('sample_words') }}
    join posts using (id)
    where regexp_matches(word, '^[a-z]{5}') and word not in (select unnest($dropped_words))
    group by stem, tenth
)

select stem
from shares
where not $is_one_event
group by stem
having count(*) filter (share >= 0.1) >= 8 and sum(share) >= 2
