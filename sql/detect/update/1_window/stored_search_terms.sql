-- `search_terms` for a window: those of all the posts.
select unnest(search_terms) as term from {{ stored('analysis_basis') }}
