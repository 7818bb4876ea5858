-- One row per correction, the earliest first.
select * exclude (known_posts, known_until) from {{ stored('edits') }} order by edit_id
