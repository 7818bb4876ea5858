-- One row per key and kind, with its name: "Biden" is Joe Biden if few other Bidens are named.
{% from 'macros/entities.sql' import name_key %}
with full_names as (
    select kind, name, uses, string_split(name, ' ') as words
    from {{ ref('name_spellings') }}
    where kind <> 'location' and name like '% %'
),

short_forms as (
    select kind, name, uses, words[-1] as short_form, 1 as least_uses
    from full_names
    where kind = 'person'
    union all
    -- Many people share a first name, so it takes more evidence.
    select kind, name, uses, words[1], 50
    from full_names
    where kind = 'person'
    union all
    select kind, name, uses, regexp_replace(name, '([A-Z])\S*|\S+|\s', '\1', 'g') as initials, 1
    from full_names
    where kind = 'organization' and length(initials) >= 3
),

expansions as (
    select {{ name_key('short_form') }} as key, kind, name, uses
    from short_forms
    qualify uses >= least_uses and uses >= 0.75 * sum(uses) over (partition by key, kind)
)

select key, kind, coalesce(min(expansions.name) filter (expansions.uses * 20 >= own.uses), own.name) as name
from {{ ref('name_spellings') }} as own
left join expansions using (key, kind)
group by key, kind, own.name
