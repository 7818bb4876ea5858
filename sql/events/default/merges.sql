-- No rows: the default method merges groups of posts over several rounds, and keeps no tree of keywords.
select * from {{ stored('merges') }} limit 0
