-- One row per clause or exclusion, as a service writes it. Times and languages are applied after fetching.
select
    is_excluded,
    list(case
        when field = 'from' then 'from:' || value
        when field = 'is' then 'is:retweet'
        when is_phrase or not regexp_full_match(bare, '[#@$]?[\pL\pM\pN_]+') then '"' || bare || '"'
        else bare
    end order by place) as alternatives
from (select *, rtrim(value, '*') as bare from {{ ref('query_terms') }})
where field in ('', 'from') or (field = 'is' and is_excluded)
group by is_excluded, if(is_excluded, place, clause)
order by min(place)
