-- One row per location in a text, with all that bears on which place it means: its event and its two neighbours.
with tagged as (
    select text_id, start_char, end_char, key
    from {{ ref('tagged_spans') }} as spans
    join {{ ref('location_names') }} as names on spans.spelling = tagged_spelling and spans.kind = tagged_kind
),

locations as (
    from tagged
    union all
    select text_id, start_char, end_char, key
    from {{ ref('listed_places') }}
    anti join tagged using (text_id, start_char)
),

events as (
    select text_id, min(event_id) as event_id
    from {{ stored('event_posts') }}
    join {{ ref('entity_posts') }} using (post_id)
    group by text_id
)

select
    text_id,
    start_char,
    end_char,
    key,
    coalesce(event_id, 0) as event_id,
    coalesce(nullif(lag(key) over in_text, key), '') as key_before,
    coalesce(nullif(lead(key) over in_text, key), '') as key_after,
    -- As in "Paris, Texas".
    coalesce(start_char - lag(end_char) over in_text <= 2, false) as ends_address,
    coalesce(lead(start_char) over in_text - end_char <= 2, false) as begins_address,
    hash(key, coalesce(event_id, 0), key_before, key_after, ends_address, begins_address) as setting
from locations
left join events using (text_id)
window in_text as (partition by text_id order by start_char)
