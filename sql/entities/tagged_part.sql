-- One row per name that the tagger finds in one part of the texts. A part's texts are all in memory at once.
with batches as (
    select list(text) as texts, list(text_id) as text_ids
    from {{ ref('entity_texts') }}
    where text_id % $batches::ubigint % {{ parts }} = {{ round - 1 }}
    group by text_id % $batches::ubigint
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
