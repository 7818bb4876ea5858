-- One row per stored Bluesky post of some accounts, whose DIDs are given with spaces between them.
select id
from {{ stored('posts') }}
where starts_with(id, 'at://') and split_part(id, '/', 3) in (select unnest(string_split($accounts, ' ')))
