-- One row per name that the tagger finds in a text, with the chance that it is right.
{% set batch_bytes = 8000000 %}{# enough to keep many threads busy #}
with batches as (
    select list(text) as texts, list(text_id) as text_ids
    from {{ ref('entity_texts') }}
    group by text_id % (select (sum(strlen(text)) // {{ batch_bytes }} + 1)::ubigint from {{ ref('entity_texts') }})
),

found as (
    select text_ids, from_json(et_tag_names(texts, current_setting('threads')), '{
        "number": ["integer"], "start": ["integer"], "end": ["integer"],
        "kind": ["varchar"], "spelling": ["varchar"], "chance": ["decimal(3, 2)"]
    }') as spans
    from batches
)

select
    unnest(list_select(text_ids, list_transform(spans.number, lambda number: number + 1))) as text_id,
    unnest(spans.start) as start_char,
    unnest(spans.end) as end_char,
    unnest(spans.kind) as kind,
    unnest(spans.spelling) as spelling,
    unnest(spans.chance) as chance
from found
