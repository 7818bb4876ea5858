-- One row per key and kind, with its name: "Biden" is Joe Biden if few other Bidens are named.
{% from 'macros/entities.sql' import name_key %}
with worded as (
    select key, kind, name, uses, string_split(name, ' ') as words
    from {{ ref('name_spellings') }}
),

-- "Donald J. Trump" is Donald Trump.
names as (
    select key, kind, uses, words, first(name) over same as name
    from worded
    window same as (
        partition by kind, case when kind = 'person' and len(words) = 3 then {{ name_key('words[1] || words[3]') }} else key end
        order by uses desc, name
    )
),

full_names as (
    select kind, name, sum(uses) as uses, string_split(name, ' ') as words
    from names
    where kind <> 'location' and name like '% %'
    group by kind, name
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
    select kind, name, uses, regexp_replace(name, '([A-Z])[^ -]*|[^ -]+|[ -]', '\1', 'g') as initials, 1
    from full_names
    where length(initials) >= 3
),

shares as (
    select {{ name_key('short_form') }} as key, kind, name, uses, least_uses, sum(uses) over (partition by key, kind) as all_uses
    from short_forms
),

-- A short form that is commoner than all its full names has a bearer whom readers know, so a majority will do.
expansions as (
    select key, kind, own.name as short_name, shares.name as full_name, shares.uses / own.uses as ratio
    from shares
    join names as own using (key, kind)
    where shares.uses >= least_uses
        and (shares.uses >= 0.75 * all_uses or shares.uses > 0.5 * all_uses and own.uses > all_uses)
),

-- Initials that are far commoner than what they stand for are the name of both.
renamed as (
    select kind, short_name as name, full_name as new_name
    from expansions
    where ratio >= case kind when 'person' then 0.05 else 0.2 end
    union all
    select kind, full_name, short_name from expansions where kind = 'organization' and ratio < 0.2
)

select key, kind, coalesce(min(new_name), name) as name, uses
from names
left join renamed using (kind, name)
group by key, kind, names.name, uses
