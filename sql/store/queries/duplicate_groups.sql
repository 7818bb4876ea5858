-- One row per kept post that has repeats, the most repeated first.
select kept_id, count(*) as repeats, min(similarity) as least_similarity, created_at, text
from {{ stored('duplicates') }}
join {{ stored('posts') }} on id = kept_id
group by all
order by repeats desc, created_at, kept_id
