-- `language_shares` for a window: those of all the posts.
select unnest(languages) as language, unnest(language_shares) as share from {{ stored('analysis_basis') }}
