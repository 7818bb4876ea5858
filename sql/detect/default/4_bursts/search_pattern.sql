-- One row: a pattern for the words that are made from a search term, such as covid19uk. They come and go as fashions do.
select coalesce(string_agg(term, '|' order by term), ' ') as search_pattern
from {{ ref('search_terms') }}
where regexp_full_match(term, '[a-z]+') and length(term) >= {{ tuning.bursts.search_stem_letters }}
