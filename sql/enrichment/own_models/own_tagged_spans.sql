-- One row per name in a text, from a user's model where that has read it.
select * exclude (text), text[start_char + 1:end_char] as spelling, 1::decimal(3, 2) as chance
from (
    select
        text_id,
        text,
        unnest(from_json(reading, '[{"start_char": "integer", "end_char": "integer", "kind": "varchar"}]'), recursive := true)
    from {{ ref('own_readings') }}
)
union all by name
from {{ ref('tagged_spans') }}
