-- One row per column that posts can be grouped by.
select distinct unnest(json_keys(extra)) as field from {{ stored('posts') }}
union
select 'author' from (from {{ stored('posts') }} where author is not null limit 1)
union
select 'lang' from (from {{ stored('posts') }} where lang is not null limit 1)
order by field
