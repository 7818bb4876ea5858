-- One row per post, read from the source where it lies, or loaded.
select * from {{ ref('known_posts') }}
union all by name
select * from {{ inline('new_posts') }}
