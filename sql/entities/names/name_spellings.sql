-- One row per key and kind, with a stored spelling, else the commonest with capitals and spaces.
with written as (
    select key, kind, spelling, sum(uses) as uses
    from {{ ref('name_readings') }}
    group by key, kind, spelling
),

tidied as (
    select
        key,
        kind,
        uses,
        (spelling <> lower(spelling))::integer + 2 * (spelling not like '#%')::integer as merit,
        regexp_replace(spelling, '^the\s+|#', '', 'g') as bare,
        regexp_replace(bare, '\s+', ' ', 'g') as tidy,
        case
            when tidy = lower(tidy) then array_to_string(
                list_transform(string_split(tidy, ' '), lambda word: upper(word[1]) || word[2:]), ' '
            )
            when spelling like '#%' and kind <> 'organization'
                then regexp_replace(tidy, '([a-z]{2})([A-Z])', '\1 \2', 'g')
            else tidy
        end as name
    from written
    union all by name
    select key, kind, uses, 4 as merit, name
    from {{ ref('known_names') }}
)

select key, kind, first(name order by merit desc, uses desc, name) as name, sum(uses) as uses
from tidied
group by key, kind
