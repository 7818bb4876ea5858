-- One row per tagged spelling and kind that the posts as a whole bear out.
{% from 'macros/entities.sql' import name_key %}
{% set least_lower_uses = 5 %}
{% set storm_share = 0.1 %}{# of a word's uses #}
with names as (
    select *, sum(uses) over (partition by key) as key_uses
    from {{ ref('tagged_names') }}
    join {{ ref('sure_keys') }} using (key)
),

well_known as (
    from {{ ref('well_known_places') }}
),

-- Londoners, Texans and North Carolinians.
peoples as (
    select regexp_replace(key, '(ia|as|es|[aeoy])$', '') || ending as key, ending like '%s' as is_plural
    from (
        select key from well_known where fame >= 1e6
        union
        select key from names where kind = 'location' and uses >= 10
    )
    cross join unnest(['ans', 'ians', 'yans', 'ers', 'ites', 'an', 'ian', 'i', 'e', 'ese']) as endings(ending)
    where length(key) > 4
),

-- Laws and programmes, by their initials.
schemes as (
    select distinct lower(regexp_replace(scheme, '[^A-Z]', '', 'g')) as key
    from (select unnest(regexp_extract_all(text, $scheme_pattern)) as scheme from {{ ref('sampled_texts') }})
    where {{ name_key('scheme') }} not in (select key from names where mean_chance >= 0.8)
),

-- "Biden-Harris" is two people who are each named more often.
pairs as (
    select pair.key
    from names as pair
    join names as one on one.spelling = split_part(pair.spelling, '-', 1) and one.kind = pair.kind
    join names as other on other.spelling = split_part(pair.spelling, '-', 2) and other.kind = pair.kind
    where pair.kind = 'person' and contains(pair.spelling, '-') and least(one.uses, other.uses) > pair.key_uses
),

judged as (
    select
        names.*,
        -- "WHO" is another word than "who".
        lower_uses >= greatest({{ least_lower_uses }}, capital_uses)
            and (length(key) > 4 or spelling <> upper(spelling))
            and chances < 0.9 * names.uses as is_ordinary_word,
        -- "Storm Maren" is no person, and nor is "Maren" among posts about it.
        kind = 'person' and list_contains($storm_words, lower(regexp_extract(spelling, '^#?([A-Za-z][a-z]+) ?[A-Z]', 1)))
            or storm_uses >= greatest(2, {{ storm_share }} * habits.uses)
            and key not in (select key from well_known where fame >= 1e6) as is_storm,
        key in (select key from peoples where is_plural or kind = 'location')
            and key not in (select key from well_known) as is_people,
        kind = 'organization' and key in (from schemes) as is_scheme,
        regexp_full_match(spelling, '\pL( \pL){2,}') as is_spelt_out
    from names
    anti join pairs using (key)
    left join {{ ref('word_habits') }} as habits using (key)
)

select spelling, kind, key, uses, chances
from judged
where (is_ordinary_word or is_storm or is_people or is_scheme or is_spelt_out) is not true
