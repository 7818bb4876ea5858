-- One row per name or date phrase in a text. Of two that overlap, the first and longer stays.
{% from 'macros/entities.sql' import is_first_and_longest, name_key %}
with names as (
    select tagged_spelling as spelling, tagged_kind, kind, name, key,
        case when kind = 'person' and contains(readings.spelling, ' ') then {{ name_key("string_split(name, ' ')[-1]") }} end as surname
    from {{ ref('name_readings') }} as readings
    join {{ ref('shared_names') }} using (key, kind)
),

placed as (
    select text_id, start_char, end_char, 'location' as kind, places.* exclude (setting)
    from {{ ref('location_mentions') }}
    join {{ ref('settled_places') }} as places using (setting)
),

tagged as materialized (
    select text_id, start_char, end_char, names.kind, name, key, surname
    from {{ ref('tagged_spans') }} as spans
    join names on names.spelling = spans.spelling and tagged_kind = spans.kind
    anti join placed using (text_id, start_char)
),

-- A surname means the person of that name whom its own text names in full.
bearers as (
    select text_id, surname, min(name) as name
    from tagged
    where surname is not null
    group by text_id, surname
    having min(name) = max(name)
),

mentions as (
    select tagged.text_id, start_char, end_char, kind, coalesce(bearers.name, tagged.name) as name
    from tagged
    left join bearers on bearers.text_id = tagged.text_id and bearers.surname = tagged.key and kind = 'person'
    union all by name
    from placed
    union all by name
    from {{ ref('handle_mentions') }}
    union all by name
    select *, 'date' as kind
    from {{ ref('date_phrases') }}
)

select *
from mentions
qualify {{ is_first_and_longest('kind') }}
