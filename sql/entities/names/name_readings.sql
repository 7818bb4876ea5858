-- One row per tagged spelling and kind, with the name that it is read as. A rare kind gives way to the usual one.
with people as (
    -- As in AOC and RBG.
    select regexp_replace(spelling, '[^A-Z]', '', 'g') as initials, uses as full_uses
    from {{ ref('true_names') }}
    where kind = 'person' and uses >= 5 and regexp_full_match(spelling, '(?:[A-Z][a-z]+[ -]){2}[A-Z][a-z]+')
    qualify row_number() over (partition by initials order by uses desc, spelling) = 1
),

names as (
    select
        spelling as tagged_spelling,
        kind as tagged_kind,
        case when initials is null then coalesce(inner_kind, kind) else 'person' end as kind,
        coalesce(inner_key, key) as key,
        coalesce('#' || inner_spelling, tagged.spelling) as spelling,
        uses
    from {{ ref('true_names') }} as tagged
    left join {{ ref('hashtag_names') }} as hashtags using (spelling)
    left join people on initials = tagged.spelling and 5 * full_uses >= uses and kind <> 'location'
    where hashtags.spelling is null or inner_key is not null
),

-- A place of several words, or a state's code, is seldom someone's name too.
places as (
    select key from {{ ref('well_known_places') }} where is_spaced or length(key) = 2
),

votes as (
    select key, kind, sum(uses) * case when kind = 'location' and key in (from places) then 3 else 1 end as uses
    from (
        select key, kind, uses from names
        union all
        select key, kind, uses from {{ ref('known_names') }}
    )
    group by key, kind
),

kinds as (
    select
        key,
        kind,
        case
            -- One word may well have two kinds, as Chelsea does.
            when uses * 2 <= max(uses) over namesakes or key in (select key from names where contains(spelling, ' '))
                then first(kind) over namesakes
            else kind
        end as likely_kind
    from votes
    window namesakes as (partition by key order by uses desc, kind)
)

select tagged_spelling, tagged_kind, likely_kind as kind, key, spelling, uses
from names
join kinds using (key, kind)
