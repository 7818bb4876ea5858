-- One row per clause or exclusion, as a service writes it. What a service is not told is applied after fetching.
with terms as (
    select
        *,
        rtrim(value, '*') as bare,
        case
            when field = 'from' then 'from:' || value
            when $service = 'x' and field = 'is' and is_excluded then 'is:retweet'
            when $service = 'x' and starts_with(field, 'min_') then field || ':' || value
            when field <> '' then null
            -- X refuses a bare `and` as ambiguous.
            when is_phrase or bare in ('and', 'or') or not regexp_full_match(bare, '[#@$]?[\pL\pM\pN_]+')
                then '"' || bare || '"'
            else bare
        end as written
    from {{ ref('query_terms') }}
)

select is_excluded, list(written order by place) as alternatives
from terms
group by is_excluded, if(is_excluded, place, clause)
having bool_and(written is not null) -- without one of its alternatives, a clause would ask for too little
order by min(place)
