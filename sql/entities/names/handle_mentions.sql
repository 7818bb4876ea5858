-- One row per @handle in a text that spells the name of a person or organization which the posts also write out.
{% from 'macros/entities.sql' import matches, name_key %}
{% set mention = rules.MENTION | literal %}
{% set least_chance = 0.65 %}{# one doubtful name would take all of a handle's uses #}
with used as materialized (
    select text_id, unnest(regexp_extract_all(text, {{ mention }})) as handle
    from {{ ref('entity_texts') }}
    where contains(text, '@')
),

-- @realDonaldTrump, @SenSchumer and @Keir_Starmer_MP hold a name with a title or an ornament.
readings as (
    select
        handle,
        {{ name_key("regexp_extract(handle, '^@[^.@]*')") }} as whole,
        regexp_replace(whole, '^(' || $handle_titles || '|real|the|official)|(mp|mep|official)$', '', 'g') as bare,
        regexp_matches(whole, '^(' || $handle_titles || ')') as is_titled
    from (select distinct handle from used)
),

sure_names as (
    select key, kind, shared.name, shared.uses, contains(own.name, ' ') as is_full
    from {{ ref('shared_names') }} as shared
    join {{ ref('name_spellings') }} as own using (key, kind)
    where key in (select key from {{ ref('true_names') }} group by key having sum(chances) >= {{ least_chance }} * sum(uses))
),

surnames as (
    select {{ name_key("string_split(name, ' ')[-1]") }} as surname, kind, name, sum(uses) as uses
    from sure_names
    where kind = 'person' and is_full
    group by kind, name
    qualify sum(uses) >= 0.75 * sum(sum(uses)) over (partition by surname)
),

-- A first name, a bare surname or a few initials may be anyone's handle.
named as materialized (
    select handle, kind, name
    from (
        select handle, kind, name, uses, key
        from (select *, unnest([whole, bare]) as key from readings)
        join sure_names using (key)
        where kind <> 'location' and is_full or kind = 'organization' and key = whole and length(key) >= 3 and uses >= 5
        union all
        select handle, kind, name, uses, surname from readings join surnames on surname = bare where is_titled
    )
    qualify row_number() over (partition by handle order by length(key) desc, uses desc, kind, name) = 1
),

texts as (
    select text_id, text, length(regexp_extract(text, {{ rules.REPOST_PREFIX | literal }})) as prefix_length
    from {{ ref('entity_texts') }}
    where text_id in (select text_id from used semi join named using (handle))
)

select text_id, start_char, end_char, kind, name
from {{ matches('texts', mention) }}
join named on handle = part
-- Not the author of a repost, nor part of a link or an address.
where start_char >= prefix_length and not regexp_matches(right(text_before, 1), '[A-Za-z0-9/]')
