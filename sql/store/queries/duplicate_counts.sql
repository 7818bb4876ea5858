-- One row: how many posts there are, how many are repeats, and how many kept posts those repeat.
select (select count(*) from {{ stored('posts') }}) as posts, count(*) as repeats, count(distinct kept_id) as kept
from {{ stored('duplicates') }}
