-- One row: patterns for the words that are made from a search term, such as covid19uk, and for its misspellings, such as
-- corvid. They come and go as fashions do.
with stems as (
    select term
    from {{ ref('search_terms') }}
    where regexp_full_match(term, '[a-z]+') and length(term) >= {{ tuning.bursts.search_stem_letters }}
),

forms as (
    select term as form from stems
    union all
    select '^' || term || '\D' from {{ ref('search_terms') }} where regexp_full_match(term, '[0-9]+')
),

-- One letter after the first is wrong, left out or added.
slips as (
    select '^' || term[:place] || '.{0,2}' || term[place + 2:] as form
    from (select term, unnest(range(1, length(term))) as place from stems)
)

select
    (select coalesce(string_agg(form, '|' order by form), ' ') from forms) as search_pattern,
    (select coalesce(string_agg(form, '|' order by form), ' ') from slips) as misspelt_pattern
