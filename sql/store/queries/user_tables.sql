-- One row per table or view that a user could analyse, by the name to give it; at most 30.
select if(table_schema = 'main', table_name, table_schema || '.' || table_name) as name
from information_schema.tables
where table_catalog = $catalog and not ends_with(coalesce(table_comment, ''), $mark)
order by name
limit 30
