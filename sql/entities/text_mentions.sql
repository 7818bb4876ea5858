-- One row per name or date phrase in a text. Of two that overlap, the first and longer stays.
with mentions as (
    select text_id, start_char, end_char, kind, coalesce(places.name, names.name) as name, lat, lon, place_type, region, country
    from {{ ref('name_mentions') }}
    join {{ ref('shared_names') }} as names using (key, kind)
    left join {{ ref('mention_places') }} as places using (text_id, start_char)
    union all by name
    select *, 'date' as kind
    from {{ ref('date_phrases') }}
)

select *
from mentions
qualify start_char >= coalesce(max(end_char) over (
    partition by text_id order by start_char, end_char desc, kind
    rows between unbounded preceding and 1 preceding
), 0)
