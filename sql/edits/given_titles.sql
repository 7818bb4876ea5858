-- One row per event or story that a user has named.
select unnest(cast($titles as struct(id integer, title varchar, short_title varchar)[]), recursive := true)
